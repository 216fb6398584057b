//! Small projects of OpenSpec, GSD, Kiro and Beads, and AILANG's database, as those tools write them.

use crate::Sandbox;

pub const CHANGE: &str = "openspec/changes/add-refunds";
pub const DELTA: &str = "openspec/changes/add-refunds/specs/payments/spec.md";
pub const PAYMENTS: &str = "openspec/specs/payments/spec.md";
pub const REPORT: &str = ".planning/phases/02-checkout/02-VERIFICATION.md";
pub const KIRO_TASKS: &str = ".kiro/specs/gift-cards/tasks.md";
pub const EXPORT: &str = ".beads/issues.jsonl";

const OPENSPEC: [(&str, &str); 6] = [
    (
        PAYMENTS,
        "\
# payments Specification

## Purpose
Describes how the shop takes money from its customers, and how it gives money back.

## Requirements
### Requirement: Card payment
The shop SHALL accept cards for orders up to 500 euros.

#### Scenario: Accepted card
- **WHEN** the bank accepts the card
- **THEN** the order is paid

### Requirement: Cheques
The shop SHALL accept cheques.

#### Scenario: Cheque arrives
- **WHEN** a cheque arrives
- **THEN** the order is paid
",
    ),
    (
        DELTA,
        "\
## ADDED Requirements
### Requirement: Refunds
The shop SHALL refund a returned order within 14 days.

#### Scenario: Returned order
- **WHEN** an order comes back
- **THEN** its price goes back to the card

## MODIFIED Requirements
### Requirement: Card payment
The shop SHALL accept cards for orders up to 900 euros.

#### Scenario: Accepted card
- **WHEN** the bank accepts the card
- **THEN** the order is paid and can be refunded

## REMOVED Requirements
### Requirement: Cheques
**Reason**: Nobody sends any.
**Migration**: Pay by card.
",
    ),
    (
        "openspec/changes/add-refunds/proposal.md",
        "# Change: Refund returned orders\n\n## Why\nCustomers who return an order have to write to us to get their money back.\n\n## What Changes\n- Refunds go back to the card.\n",
    ),
    (
        "openspec/changes/add-refunds/tasks.md",
        "## 1. Refunds\n- [x] 1.1 Call the bank\n- [x] 1.2 Tell the customer\n",
    ),
    ("openspec/changes/add-refunds/.openspec.yaml", "schema: spec-driven\ncreated: 2026-04-20\n"),
    ("openspec/changes/archive/2026-03-01-add-cards/tasks.md", "- [x] 1.1 Take cards\n"),
];

const GSD: [(&str, &str); 11] = [
    (".planning/PROJECT.md", "# Corner Shop\n\n## Core Value\n\nAnybody can buy in a minute.\n"),
    (
        ".planning/ROADMAP.md",
        "\
# Roadmap: Corner Shop

## Phases

- [x] **Phase 1: Catalogue** - Show the goods
- [ ] **Phase 2: Checkout** - Take the money
- [ ] **Phase 3: Receipts** - Confirm the sale

## Phase Details

### Phase 1: Catalogue
**Goal**: Customers see what is for sale
**Depends on**: Nothing (first phase)

### Phase 2: Checkout
**Goal**: Customers pay for their basket
**Depends on**: Phase 1
**Requirements**: PAY-01, PAY-02
**Plans**: 1 plan

Plans:
- [ ] 02-01-PLAN.md — Take a card

### Phase 3: Receipts
**Goal**: Customers get a receipt
**Depends on**: Phase 2
**Requirements**: PAY-02

## Progress

| Phase | Plans Complete | Status | Completed |
|-------|----------------|--------|-----------|
| 1. Catalogue | 1/1 | Complete | 2026-04-01 |
| 2. Checkout | 0/1 | In progress | - |
| 3. Receipts | 0/0 | Not started | - |
",
    ),
    (
        ".planning/REQUIREMENTS.md",
        "\
# Requirements

- [ ] **PAY-01**: A customer can pay by card
- [ ] **PAY-02**: A customer learns that the payment went through

| Requirement | Phase | Status |
|-------------|-------|--------|
| PAY-01 | Phase 2 | Pending |
| PAY-02 | Phase 3 | Pending |
",
    ),
    (
        ".planning/STATE.md",
        "# Project State\n\n## Current Position\n\nPhase: 2 of 3 (Checkout)\nPlan: 1 of 1\nStatus: Verifying\n",
    ),
    (
        ".planning/phases/01-catalogue/01-01-PLAN.md",
        "---\nwave: 1\n---\n<objective>\nList the goods\n</objective>\n",
    ),
    (".planning/phases/01-catalogue/01-01-SUMMARY.md", "# Listed\n"),
    (".planning/phases/01-catalogue/01-VERIFICATION.md", "---\nstatus: passed\n---\n# Verified\n"),
    (
        ".planning/phases/02-checkout/02-01-PLAN.md",
        "---\nwave: 1\nrequirements: [PAY-01] # cards\n---\n<objective>\nTake a card\n</objective>\n",
    ),
    (".planning/phases/02-checkout/02-PLAN-REVIEW.md", "# No plan\n"),
    (
        ".planning/phases/02-checkout/02-01-SUMMARY.md",
        "---\nrequirements-completed: [PAY-01]\n---\n# Cards are taken\n",
    ),
    (
        REPORT,
        "\
---
status: human_needed
score: 2/2 must-haves verified
human_verification:
  - test: Pay with a test card
    expected: The order shows as paid
    why_human: It needs the bank's page
  - test: Pay on a phone
    expected: The form fits the screen
---
# Phase 2: Checkout Verification Report

| # | Truth | Status | Evidence |
|---|-------|--------|----------|
| 1 | A card is charged | ✓ VERIFIED | pay.test.js |
| 2 | A refused card is reported | ✓ VERIFIED | pay.test.js |

| Requirement | Status | Evidence |
|-------------|--------|----------|
| PAY-01 | ✓ SATISFIED | pay.js charges the card |
",
    ),
];

const KIRO: [(&str, &str); 2] = [
    (
        ".kiro/specs/gift-cards/requirements.md",
        "\
# Requirements Document

### Requirement 1

#### Acceptance Criteria

1. WHEN a card is bought THEN the shop SHALL mail its code
2. WHEN a code is entered THEN the shop SHALL take it off the price
3. WHEN a code is spent THEN the shop SHALL refuse it
",
    ),
    (
        KIRO_TASKS,
        "\
# Implementation Plan

- [ ] 1. Sell cards
  - [x] 1.1 Mail the code
    - _Requirements: 1.1_
  - [-] 1.2 Redeem the code
    - _Requirements: 1.2_
  - [ ]* 1.3 Write property tests
- [ ] 2. Checkpoint
",
    ),
];

const ISSUES: &str = r#"{"id":"sh-a1","title":"Count the stock","status":"open","priority":1,"issue_type":"task","description":"Count \u003call\u003e shelves.","updated_at":"2026-05-01T10:00:00Z"}
{"id":"sh-b2","title":"Order more","status":"open","priority":2,"issue_type":"task","dependencies":[{"depends_on_id":"sh-a1","type":"blocks"},{"depends_on_id":"sh-c3","type":"related"}]}
{"id":"sh-c3","title":"Open the shop","status":"closed","priority":2,"closed_at":"2026-04-01T09:00:00+02:00","close_reason":"The door is open."}
{"id":"sh-d4","title":"Deleted","status":"tombstone"}
{"_type":"memory","key":"tip","value":"Sweep first"}
"#;

const TABLE: &str = "PRAGMA journal_mode=WAL; CREATE TABLE inbox_messages (id TEXT PRIMARY KEY, message_id TEXT UNIQUE NOT NULL, \
    correlation_id TEXT, from_agent TEXT NOT NULL, to_inbox TEXT NOT NULL, title TEXT NOT NULL, payload TEXT, category TEXT, \
    message_type TEXT NOT NULL DEFAULT 'notification' CHECK (message_type IN ('notification', 'request', 'response')), \
    status TEXT NOT NULL DEFAULT 'unread', created_at TEXT NOT NULL, read_at TEXT, expires_at TEXT)";

impl Sandbox {
    pub fn with_openspec(self) -> Self {
        self.with_files(&OPENSPEC)
    }

    pub fn with_gsd(self) -> Self {
        self.with_files(&GSD)
    }

    pub fn with_kiro(self) -> Self {
        self.with_files(&KIRO)
    }

    pub fn with_beads(self) -> Self {
        self.with_files(&[(EXPORT, ISSUES)])
    }

    /// An empty one, in the home folder.
    pub fn with_ailang_database(self) -> Self {
        std::fs::create_dir_all(self.beside("home/.ailang/state")).unwrap();
        TABLE.split("; ").for_each(|statement| drop(self.sql(statement)));
        self
    }

    pub fn mail(&self, id: &str, from: &str, to: &str, title: &str, payload: &str) {
        self.sql(&format!(
            "INSERT INTO inbox_messages (id, message_id, from_agent, to_inbox, title, payload, created_at) \
             VALUES ('row-{id}', '{id}', '{from}', '{to}', '{title}', '{payload}', '2026-05-03T10:00:00+02:00')"
        ));
    }

    /// Runs a statement on that database with another SQLite than Baton's, and gives its rows.
    pub fn sql(&self, statement: &str) -> Vec<String> {
        let script = "import sqlite3, sys\nwith sqlite3.connect(sys.argv[1]) as c: [print(*row, sep='|') for row in c.execute(sys.argv[2])]";
        let mut python = self.command("python3");
        let output = python
            .args(["-c", script])
            .arg(self.beside("home/.ailang/state/collaboration.db"))
            .arg(statement)
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap().lines().map(str::to_owned).collect()
    }

    fn with_files(self, files: &[(&str, &str)]) -> Self {
        files.iter().for_each(|(path, text)| self.write(path, text));
        self.commit_all("Plan the work");
        self
    }
}
