import { createRoute } from "@tanstack/react-router";
import { ShieldCheck } from "lucide-react";
import { rootRoute, type Screen } from "../../entities/screens/screen";
import { FindingsPage } from "./FindingsPage";

export const route = createRoute({
  getParentRoute: () => rootRoute,
  path: "findings",
  component: FindingsPage,
});

export const screen: Screen = {
  entry: { id: "findings", name: "Problems and warnings", shortName: "Problems", icon: ShieldCheck },
};
