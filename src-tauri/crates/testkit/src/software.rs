//! A small program with a real test suite, and a task whose first attempt fails it.

use crate::Sandbox;

pub const PRICE: &str = "src/price.js";
pub const TASK_FILE: &str = "backlog/tasks/task-1 - Discount.md";
pub const RUN_TESTS: &str =
    "node --test --test-reporter=junit --test-reporter-destination=report.xml";

const TASK: &str = "\
---
id: TASK-1
title: Give members a discount
status: In Progress
---

## Acceptance Criteria
<!-- AC:BEGIN -->
- [x] #1 A member pays a tenth less
<!-- AC:END -->

## Final Summary

Members now get their discount. All tests pass.
";

const PRICE_TEXT: &str = "\
// Prices are in cents.
exports.total = (prices) => {
  const sum = prices.reduce((all, one) => all + one, 0);
  return sum;
};
";

const TESTS: &str = r#"const test = require("node:test");
const assert = require("node:assert");
const { total } = require("../src/price.js");

test("prices add up", () => assert.equal(total([100, 200]), 300));
"#;

impl Sandbox {
    pub fn shop() -> Self {
        let shop = Self::repository();
        shop.write("backlog/config.yml", "project_name: Shop\n");
        shop.write(TASK_FILE, TASK);
        shop.write("package.json", r#"{ "scripts": { "test": "node --test" } }"#);
        shop.write(PRICE, PRICE_TEXT);
        shop.write("test/price.test.js", TESTS);
        shop.commit_all("Open the shop");
        shop
    }

    pub fn with_task_to_do(self) -> Self {
        self.write(TASK_FILE, TASK.replace("In Progress", "To Do").replace("[x]", "[ ]"));
        self.commit_all("Plan the discount");
        self
    }

    /// It takes off ten cents instead of a tenth, in line 4.
    pub fn attempt_discount(&self, subject: &str) {
        let test =
            r#"test("a member pays a tenth less", () => assert.equal(total([1000], true), 900));"#;
        self.replace(PRICE, "(prices) =>", "(prices, isMember) =>");
        self.replace(PRICE, "return sum;", "return isMember ? sum - 10 : sum;");
        self.write("test/price.test.js", format!("{TESTS}{test}\n"));
        self.commit_all(subject);
    }

    pub fn mend_discount(&self) {
        self.replace(PRICE, "sum - 10", "Math.round(sum * 0.9)");
        self.git(&["commit", "--quiet", "--message", "Take off a tenth", PRICE]);
    }
}
