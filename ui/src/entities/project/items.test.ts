import { expect, test } from "vitest";
import { withId } from "./items";

test("an ID is left out only where the title says the same", () => {
  expect(withId("SP-001", "SP-001")).toBe("SP-001");
  expect(withId("SP-001", "SP-001: sort")).toBe("SP-001: sort");
  expect(withId("gift-cards", "Gift cards")).toBe("Gift cards");
  expect(withId("SP-001", "Sort")).toBe("SP-001 Sort");
  expect(withId("add", "Address book")).toBe("add Address book");
  expect(withId(null, "Sort")).toBe("Sort");
});
