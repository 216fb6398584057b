import { useLayoutEffect } from "react";
import { isInBrowser, type Theme, useRead } from "../../backend";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

export function applyTheme(theme: Theme): void {
  const isDark = theme === "system" ? systemIsDark.matches : theme === "dark";
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
}

/** Keeps the page in the chosen theme, or in the system's. */
export function useTheme(): void {
  const theme = useRead("preferences").data?.theme ?? (isInBrowser ? "system" : undefined);
  useLayoutEffect(() => {
    if (!theme) return;
    const apply = () => applyTheme(theme);
    apply();
    systemIsDark.addEventListener("change", apply);
    return () => systemIsDark.removeEventListener("change", apply);
  }, [theme]);
}
