import { type ReactNode, useRef } from "react";

/** Lets the person choose a picture. `children` draws the button. */
export function PictureChooser({
  name,
  onChoose,
  children,
}: {
  name: string;
  onChoose(file: File): void;
  children(choose: () => void): ReactNode;
}) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      {children(() => input.current?.click())}
      <input
        ref={input}
        type="file"
        accept="image/*"
        name={name}
        hidden
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) onChoose(file);
          target.value = "";
        }}
      />
    </>
  );
}
