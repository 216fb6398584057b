// scripts/bindings generates this file from baton-api's table. Do not edit it.

import { call, write } from "./transport";

export const commands = {
	agentStandings: () => call<AgentStandings>("agent_standings"),
	previewSetupFor: (chosen: CodingAgent[]) => call<Saved>("preview_setup_for", { chosen }),
	setUpFor: (chosen: CodingAgent[]) => write<Saved>("set_up_for", { chosen }),
	/** It gives what the person still has to do. */
	putCommandOnPath: () => call<string | null>("put_command_on_path"),
	launchers: () => call<AgentLaunchers>("launchers"),
	setLaunchers: (wanted: AgentLaunchers) => call<null>("set_launchers", { wanted }),
	/** Only a run's start and its end are announced, so the page asks again while one lives. */
	runs: () => call<AgentRun[]>("runs"),
	runEntries: (id: string) => call<RunEntry[]>("run_entries", { id }),
	startRun: (wanted: NewRun) => write<AgentRun>("start_run", { wanted }),
	writeToRun: (id: string, text: string) => call<null>("write_to_run", { id, text }),
	stopRun: (id: string) => call<null>("stop_run", { id }),
	copyPrompt: (target: string) => call<null>("copy_prompt", { target }),
	queue: () => call<Request[]>("queue"),
	proposalCount: () => call<number>("proposal_count"),
	proposals: (page: Page) => call<ProposalRow[]>("proposals", { page }),
	proposal: (id: string) => call<ProposalDetails>("proposal", { id }),
	decide: (id: string, decision: NewDecision, credentials: Credentials) => write<Recorded>("decide", { id, decision, credentials }),
	roster: () => call<Roster>("roster"),
	askToJoin: (credentials: Credentials) => write<Recorded>("ask_to_join", { credentials }),
	startOver: (credentials: Credentials) => write<Recorded>("start_over", { credentials }),
	letIn: (code: string, credentials: Credentials) => write<Recorded>("let_in", { code, credentials }),
	removeApprover: (code: string, credentials: Credentials) => write<Recorded>("remove_approver", { code, credentials }),
	trustFirstApprover: (id: string) => call<Person>("trust_first_approver", { id }),
	/** An empty passphrase is none. */
	changePassphrase: (old: string, wanted: string) => call<null>("change_passphrase", { old, wanted }),
	policy: () => call<Policy>("policy"),
	setPolicy: (wanted: Policy, seen: Policy | null, credentials: Credentials) => write<Recorded>("set_policy", { wanted, seen, credentials }),
	action: (key: string) => call<ActionView>("action", { key }),
	reconcile: (key: string, attempt: number, report: ActionReport) => write<Saved>("reconcile", { key, attempt, report }),
	trailCount: (filter: AuditFilter) => call<number>("trail_count", { filter }),
	trails: (filter: AuditFilter, page: Page) => call<Trail[]>("trails", { filter, page }),
	trail: (key: string) => call<Trail>("trail", { key }),
	accept: (key: string, note: string, seen: string[], credentials: Credentials) => write<Recorded>("accept", { key, note, seen, credentials }),
	leases: () => call<Lease[]>("leases"),
	takeOver: (name: string, seen: number) => write<Lease>("take_over", { name, seen }),
	release: (name: string, fence: number) => write<Lease>("release", { name, fence }),
	tasks: () => call<TaskView[]>("tasks"),
	deadlineReading: (typed: string) => call<string>("deadline_reading", { typed }),
	openTask: (assignment: Assignment, deadline: string) => write<Recorded>("open_task", { assignment, deadline }),
	endTask: (id: string, is_done: boolean, note: string | null) => write<Recorded>("end_task", { id, is_done, note }),
	/** It is null for an item, a file or a message of the folder that is open. */
	locationOf: (name: string) => call<WorkLocation | null>("location_of", { name }),
	/** It is null unless the item has work on another branch. */
	previewMerge: (target: string) => call<MergePreview | null>("preview_merge", { target }),
	/** `seen` is the `version` of that preview, here and below. */
	merge: (target: string, seen: string) => write<Saved>("merge", { target, seen }),
	closeAndMergeItem: (target: string, request: ItemCloseRequest, seen: string) => write<ItemMoved>("close_and_merge_item", { target, request, seen }),
	closeAndMerge: (target: string, request: CloseRequest, is_checked: boolean, seen: string) => write<Moved>("close_and_merge", { target, request, is_checked, seen }),
	itemChanges: (target: string, extent: ChangesExtent) => call<CodeChanges>("item_changes", { target, extent }),
	commitCode: (commit: string) => call<CodeChanges>("commit_code", { commit }),
	codeDiff: (item: string | null, sides: FileSides, is_whole: boolean) => call<FileDiff>("code_diff", { item, sides, is_whole }),
	setFileSeen: (version: string, is_seen: boolean) => call<null>("set_file_seen", { version, is_seen }),
	otherCommits: (target: string) => call<CodeCommit[]>("other_commits", { target }),
	chooseCommit: (target: string, commit: string, is_its: boolean) => write<Saved>("choose_commit", { target, commit, is_its }),
	reviewThreads: (target: string) => call<ReviewThread[]>("review_threads", { target }),
	commentOnCode: (target: string, comment: NewCodeComment) => write<SaidInThread>("comment_on_code", { target, comment }),
	replyToComment: (target: string, thread: string, text: string) => write<SaidInThread>("reply_to_comment", { target, thread, text }),
	resolveComment: (target: string, thread: string, is_resolved: boolean) => write<SaidInThread>("resolve_comment", { target, thread, is_resolved }),
	declaredTests: (item: string) => call<DeclaredTest[]>("declared_tests", { item }),
	suggestedTests: () => call<string[]>("suggested_tests"),
	declareTest: (test: NewTest) => write<Saved>("declare_test", { test }),
	/** `run` is the command as it was shown. */
	allowTest: (run: string[]) => call<null>("allow_test", { run }),
	runTests: (item: string, name: string | null) => write<TestsRan>("run_tests", { item, name }),
	/** No event announces a change of it, so it has to be asked for again. */
	testProgress: (item: string) => call<TestProgress>("test_progress", { item }),
	cancelTests: (item: string) => call<null>("cancel_tests", { item }),
	preferences: () => call<Preferences>("preferences"),
	setPreferences: (wanted: Preferences) => call<null>("set_preferences", { wanted }),
	/** Without a folder, it shows the welcome screen. */
	newWindow: (folder: string | null) => call<null>("new_window", { folder }),
	/** Shows one of the project's files in the file manager or, for an empty path, the project. */
	reveal: (path: string) => call<null>("reveal", { path }),
	openInBrowser: (address: string) => call<null>("open_in_browser", { address }),
	revealLog: () => call<null>("reveal_log"),
	/** Notes a fault in the page's own code. */
	logFault: (text: string) => call<null>("log_fault", { text }),
	document: (path: string) => call<View>("document", { path }),
	source: (path: string) => call<Source>("source", { path }),
	image: (path: string) => call<string>("image", { path }),
	excerpt: (path: string, line: number) => call<Excerpt>("excerpt", { path, line }),
	tableRows: (request: RowsRequest) => call<Rows>("table_rows", { request }),
	revisions: (path: string) => call<Revision[]>("revisions", { path }),
	revision: (path: string, commit: string | null) => call<Difference>("revision", { path, commit }),
	compareFiles: (old: string, newer: string) => call<Difference>("compare_files", { old, newer }),
	resolve: (id: string, from: string | null) => call<Target | null>("resolve", { id, from }),
	backlinks: (path: string) => call<Target[]>("backlinks", { path }),
	artifactTree: (open: (Id | null)[], selected: string | null) => call<Tree>("artifact_tree", { open, selected }),
	artifactRows: (open: (Id | null)[], page: Page) => call<TreeRow[]>("artifact_rows", { open, page }),
	newArtifact: (stage_plan: string, artifact: NewArtifact) => write<Written>("new_artifact", { stage_plan, artifact }),
	/** What was checked of each of a file's verify blocks. */
	recounts: (path: string) => call<Recount[]>("recounts", { path }),
	evidenceBadge: (path: string) => call<Badge | null>("evidence_badge", { path }),
	itemFlow: () => call<FlowStep[]>("item_flow"),
	flowInto: (path: string) => call<FlowStep | null>("flow_into", { path }),
	draw: (path: string, count: number) => call<DrawnRow[]>("draw", { path, count }),
	judge: (path: string, judgement: NewJudgement) => write<Written>("judge", { path, judgement }),
	comment: (path: string, comment: NewComment) => write<Written>("comment", { path, comment }),
	markMet: (target: string, is_met: boolean, note: string | null) => write<Written>("mark_met", { target, is_met, note }),
	/** `target` is a Markdown file's path, or an item's key. */
	editable: (target: string) => call<Editable>("editable", { target }),
	mergeText: (target: string, edit: TextEdit) => call<Stretch[]>("merge_text", { target, edit }),
	previewText: (path: string, text: string) => call<Block[]>("preview_text", { path, text }),
	/** Takes a `data:` address, and gives the target for a link to the picture. */
	keepPicture: (address: string) => call<string>("keep_picture", { address }),
	saveTexts: (target: string, edits: TextEdit[]) => write<Written>("save_texts", { target, edits }),
	exportPreview: (request: ExportRequest, choices: ReportChoices) => call<TailoredReport>("export_preview", { request, choices }),
	/** The last one that was used comes first. */
	reportClients: () => call<ReportChoices[]>("report_clients"),
	keepReportClient: (earlier_name: string, choices: ReportChoices) => call<null>("keep_report_client", { earlier_name, choices }),
	forgetReportClient: (name: string) => call<null>("forget_report_client", { name }),
	periodStarts: () => call<PeriodStart[]>("period_starts"),
	attachable: (words: string) => call<Attachable[]>("attachable", { words }),
	/** Asks where to save it, and gives null if the person cancels. */
	saveExport: (order: ExportOrder, format: ExportFormat) => call<Exported | null>("save_export", { order, format }),
	/** The same for a list of items. It gives the file's path. */
	saveItemList: (filter: ItemFilter, sorting: ItemSorting) => call<string | null>("save_item_list", { filter, sorting }),
	/** Returns what its author has to know of it. */
	copyExport: (order: ExportOrder) => call<string[]>("copy_export", { order }),
	/** A browser saves the file itself. */
	downloadExport: (order: ExportOrder, format: ExportFormat) => call<Download>("download_export", { order, format }),
	downloadItemList: (filter: ItemFilter, sorting: ItemSorting) => call<Download>("download_item_list", { filter, sorting }),
	/** All that a client sees of a project. Without a period, it is the one that the owner chose. */
	clientReport: (period: ClientPeriod | null) => call<ClientReport>("client_report", { period }),
	downloadClientReport: (period: ClientPeriod | null, format: ExportFormat) => call<Download>("download_client_report", { period, format }),
	caller: () => call<Caller>("caller"),
	/** For the owner, the one that was opened last comes first. */
	myProjects: () => call<MyProject[]>("my_projects"),
	projectStanding: (id: string) => call<ProjectStanding>("project_standing", { id }),
	/** How many things need the caller in the projects that are not open. */
	waitingElsewhere: () => call<number>("waiting_elsewhere"),
	forgetProject: (folder: string) => call<null>("forget_project", { folder }),
	mailboxes: () => call<Mailboxes>("mailboxes"),
	messageCount: (filter: InboxFilter) => call<number>("message_count", { filter }),
	messages: (filter: InboxFilter, page: Page) => call<InboxEntry[]>("messages", { filter, page }),
	thread: (target: string) => call<Thread>("thread", { target }),
	agentNames: () => call<string[]>("agent_names"),
	recipientReading: (typed: string) => call<string>("recipient_reading", { typed }),
	markMessages: (selection: InboxSelection, state: MessageState) => write<Marked>("mark_messages", { selection, state }),
	sendMessage: (to: string, text: string, reply_to: string | null) => write<Sent>("send_message", { to, text, reply_to }),
	blockers: () => call<Blocker[]>("blockers"),
	raise: (blocker: NewBlocker) => write<Written>("raise", { blocker }),
	answer: (path: string, text: string) => write<Written>("answer", { path, text }),
	itemLanes: (filter: ItemFilter) => call<ItemLane[]>("item_lanes", { filter }),
	itemCards: (filter: ItemFilter, column: Column, page: Page) => call<ItemCard[]>("item_cards", { filter, column, page }),
	itemRows: (filter: ItemFilter, sorting: ItemSorting, page: Page) => call<ItemList>("item_rows", { filter, sorting, page }),
	overdueItems: () => call<ItemCard[]>("overdue_items"),
	itemOrder: (filter: ItemFilter) => call<Turn[]>("item_order", { filter }),
	itemFacets: () => call<ItemFacets>("item_facets"),
	item: (target: string) => call<ItemDetails>("item", { target }),
	itemCard: (target: string) => call<ItemCard>("item_card", { target }),
	itemHandoff: (target: string) => call<Block[]>("item_handoff", { target }),
	itemTrace: (target: string) => call<Traced[]>("item_trace", { target }),
	taskOrder: (target: string) => call<Turn[]>("task_order", { target }),
	itemAt: (path: string) => call<WorkItem | null>("item_at", { path }),
	/** It is null unless just one item has that ID. */
	itemNamed: (id: string) => call<WorkItem | null>("item_named", { id }),
	startItem: (target: string) => write<ItemMoved>("start_item", { target }),
	sendItemBack: (target: string, note: string) => write<ItemMoved>("send_item_back", { target, note }),
	tickItem: (target: string, request: TickRequest) => write<ItemMoved>("tick_item", { target, request }),
	editItem: (target: string, edit: ItemEdit) => write<ItemMoved>("edit_item", { target, edit }),
	reorderItem: (target: string, place: CardPlace) => write<ItemMoved>("reorder_item", { target, place }),
	cancelItem: (target: string, reason: string, fence: number | null) => write<ItemMoved>("cancel_item", { target, reason, fence }),
	reopenItem: (target: string, reason: string) => write<ItemMoved>("reopen_item", { target, reason }),
	judgeItem: (target: string, judgement: PersonsVerdict) => write<ItemMoved>("judge_item", { target, judgement }),
	commentOnItem: (target: string, text: string) => write<ItemMoved>("comment_on_item", { target, text }),
	signItemOff: (target: string, seen: string | null, credentials: Credentials) => write<Recorded>("sign_item_off", { target, seen, credentials }),
	previewItemClose: (target: string) => call<ItemClosePreview>("preview_item_close", { target }),
	closeItem: (target: string, request: ItemCloseRequest) => write<ItemMoved>("close_item", { target, request }),
	sessionLoad: () => call<SessionLoad>("session_load"),
	currentTask: () => call<CurrentTaskView>("current_task"),
	setCurrentTask: (update: TaskUpdate) => write<Written>("set_current_task", { update }),
	finishCurrentTask: () => write<Written>("finish_current_task"),
	context: () => call<SharedContext>("context"),
	decideInContext: (text: string) => write<Written>("decide_in_context", { text }),
	setFocus: (text: string) => write<Written>("set_focus", { text }),
	decisions: () => call<AllDecisions>("decisions"),
	expiryReading: (typed: string) => call<string>("expiry_reading", { typed }),
	addDecision: (entry: NewLogEntry) => write<Written>("add_decision", { entry }),
	retireDecision: (name: string, why: string | null) => write<Written>("retire_decision", { name, why }),
	pruneDecisions: () => write<Written>("prune_decisions"),
	dailyNotes: () => call<DailyNote[]>("daily_notes"),
	addNote: (text: string) => write<Written>("add_note", { text }),
	addImprovement: (text: string) => write<Written>("add_improvement", { text }),
	passages: (path: string) => call<Passages>("passages", { path }),
	promote: (chosen: ChosenPassages, section: string | null) => write<Written>("promote", { chosen, section }),
	prune: (chosen: ChosenPassages) => write<Written>("prune", { chosen }),
	plans: () => call<Version[]>("plans"),
	comparePlans: (from: string, to: string) => call<Comparison>("compare_plans", { from, to }),
	planDraft: () => call<PlanDraft>("plan_draft"),
	previewPlan: (text: string, summary: string) => call<PlanDiff>("preview_plan", { text, summary }),
	planForm: (text: string) => call<PlanForm>("plan_form", { text }),
	/** The draft's text, with what the form changes in it. */
	applyPlanForm: (text: string, form: PlanForm) => call<string>("apply_plan_form", { text, form }),
	checkPlanDraft: (text: string) => call<null>("check_plan_draft", { text }),
	freezePlan: (source: PlanSource, summary: string) => write<Written>("freeze_plan", { source, summary }),
	workflow: () => call<WorkflowNode[]>("workflow"),
	gates: () => call<Gate[]>("gates"),
	tick: (path: string, line: number, is_ticked: boolean, seen: string) => write<Written>("tick", { path, line, is_ticked, seen }),
	decideStep: (path: string, is_ready: boolean, note: string | null, seen: string) => write<Written>("decide_step", { path, is_ready, note, seen }),
	/** It is null while no project is open. */
	summary: () => call<ProjectSummary | null>("summary"),
	openFolder: (folder: string) => call<null>("open_folder", { folder }),
	/** Asks for a folder and opens it. It gives false if the person cancels. */
	chooseFolder: () => call<boolean>("choose_folder"),
	openSample: () => call<null>("open_sample"),
	leaveProject: () => call<null>("leave_project"),
	/** Looks at the disk again, for what the watcher cannot see, such as an output in `src/`. */
	refresh: () => call<null>("refresh"),
	access: () => call<Access>("access"),
	identity: () => call<Identity | null>("identity"),
	grant: (consent: Consent) => call<null>("grant", { consent }),
	/** Starts a project in the folder that is open. */
	init: (wanted: NewProject) => write<Written>("init", { wanted }),
	commitExisting: () => write<Saved>("commit_existing"),
	lastChange: () => call<LastChange | null>("last_change"),
	commitPrefix: () => call<CommitPrefix>("commit_prefix"),
	setCommitPrefix: (prefix: string) => write<Saved>("set_commit_prefix", { prefix }),
	redo: () => write<Saved>("redo"),
	undo: (operation: string | null) => write<Saved>("undo", { operation }),
	server: () => call<Server>("server"),
	/** It also starts with the window from then on. */
	startServer: (serving: Serving) => call<null>("start_server", { serving }),
	stopServer: () => call<null>("stop_server"),
	/** It is null if the person cancels. */
	chooseFile: () => call<string | null>("choose_file"),
	copyText: (text: string) => call<null>("copy_text", { text }),
	guests: () => call<Guests>("guests"),
	invite: (grant: Grant, seconds: number) => call<Invited>("invite", { grant, seconds }),
	revoke: (id: string) => call<Guests>("revoke", { id }),
	subscriptions: () => call<Subscribed[]>("subscriptions"),
	subscribe: (wanted: NewSubscription) => call<Subscribed>("subscribe", { wanted }),
	unsubscribe: (id: string) => call<Subscribed>("unsubscribe", { id }),
	testSubscription: (id: string) => call<null>("test_subscription", { id }),
	specCount: (filter: string) => call<number>("spec_count", { filter }),
	specs: (filter: string, page: Page) => call<SpecEntry[]>("specs", { filter, page }),
	compareSpec: (target: string, from: string | null, to: string | null) => call<SpecComparison>("compare_spec", { target, from, to }),
	specChanges: (since: string | null, page: Page) => call<SpecChanges>("spec_changes", { since, page }),
	markSpecsSeen: () => call<null>("mark_specs_seen"),
	/** Gives one page of a shelf, and how many sprints the whole shelf holds. */
	sprints: (shelf: SprintShelf, page: Page) => call<[SprintRow[], number]>("sprints", { shelf, page }),
	sprint: (target: string) => call<SprintView>("sprint", { target }),
	markMilestone: (target: string, item: string, mark: MilestoneMark) => write<SprintSaved>("mark_milestone", { target, item, mark }),
	advanceSprint: (target: string, step: SprintStep) => write<SprintSaved>("advance_sprint", { target, step }),
	newSprint: (sprint: NewSprint, agent: string | null) => write<SprintSaved>("new_sprint", { sprint, agent }),
	handSprint: (target: string, agent: string) => write<SprintSaved>("hand_sprint", { target, agent }),
	stagePlan: (target: string) => call<Details>("stage_plan", { target }),
	newStagePlan: (plan: NewStagePlan) => write<Written>("new_stage_plan", { plan }),
	assign: (target: string, to: string | null) => write<Moved>("assign", { target, to }),
	previewClose: (target: string, next: NextPass | null) => call<ClosePreview>("preview_close", { target, next }),
	close: (target: string, request: CloseRequest) => write<Moved>("close", { target, request }),
	/** The person's own check stands in for a verify block. */
	closeAsChecked: (target: string, request: CloseRequest) => write<Moved>("close_as_checked", { target, request }),
	successors: (target: string) => call<Card[]>("successors", { target }),
	supersede: (target: string, successor: string, fence: number | null) => write<Moved>("supersede", { target, successor, fence }),
	syncStatus: () => call<SyncStatus>("sync_status"),
	carrying: () => call<Carrying | null>("carrying"),
	claimsPlace: () => call<ClaimsPlace>("claims_place"),
	setClaimsPlace: (place: ClaimsPlace) => write<Saved>("set_claims_place", { place }),
	sync: (request: SyncRequest) => write<Synced>("sync", { request }),
	connect: (address: string) => write<string>("connect", { address }),
	setCoordination: (coordination: Coordination) => write<Saved>("set_coordination", { coordination }),
	setAutomaticSync: (is_on: boolean) => call<null>("set_automatic_sync", { is_on }),
	/** Says where a clone would go unless the person chooses another folder. */
	cloneFolder: (address: string) => call<string>("clone_folder", { address }),
	/** Opens the clone, and returns what there is to say about it. */
	cloneProject: (address: string, folder: string, syncs_by_itself: boolean) => call<string[]>("clone_project", { address, folder, syncs_by_itself }),
	cancelGit: () => call<null>("cancel_git"),
	/** Null declines to answer. */
	answerGit: (answer: string | null) => call<null>("answer_git", { answer }),
	overview: () => call<ProjectOverview>("overview"),
	outline: () => call<ProjectOverview>("outline"),
	stages: () => call<StageProgress[]>("stages"),
	lastHandoff: () => call<LastHandoff | null>("last_handoff"),
	findings: () => call<Findings>("findings"),
	fileFindings: (path: string) => call<Problem[]>("file_findings", { path }),
	fix: (path: string) => write<Written>("fix", { path }),
	search: (query: string, kind: SearchKind | null) => call<SearchMatches>("search", { query, kind }),
	eventCount: (filter: EventFilter) => call<number>("event_count", { filter }),
	timeline: (filter: EventFilter, page: Page) => call<TimelineEntry[]>("timeline", { filter, page }),
	recordWords: (paths: string[]) => call<RecordWords[]>("record_words", { paths }),
	news: () => call<News | null>("news"),
	markSeen: () => call<null>("mark_seen"),
};

/** The commands that only read, each with the topics on which its answer depends. */
export const topicsRead = {
	agentStandings: ["project","settings"],
	previewSetupFor: ["project"],
	launchers: ["settings"],
	runs: ["project"],
	runEntries: ["project"],
	queue: ["project"],
	proposalCount: ["project"],
	proposals: ["project"],
	proposal: ["project"],
	roster: ["project","settings"],
	policy: ["project"],
	action: ["project"],
	trailCount: ["project"],
	trails: ["project"],
	trail: ["project"],
	leases: ["project"],
	tasks: ["project"],
	deadlineReading: ["project"],
	locationOf: ["project"],
	previewMerge: ["project","settings"],
	itemChanges: ["project","settings"],
	commitCode: ["project"],
	codeDiff: ["project"],
	otherCommits: ["project"],
	reviewThreads: ["project"],
	declaredTests: ["project","settings"],
	suggestedTests: ["project"],
	testProgress: ["project"],
	preferences: ["settings"],
	document: ["project"],
	source: ["project"],
	image: ["project"],
	excerpt: ["project"],
	tableRows: ["project"],
	revisions: ["project"],
	revision: ["project"],
	compareFiles: ["project"],
	resolve: ["project"],
	backlinks: ["project"],
	artifactTree: ["project"],
	artifactRows: ["project"],
	recounts: ["project"],
	evidenceBadge: ["project"],
	itemFlow: ["project"],
	flowInto: ["project"],
	draw: ["project"],
	editable: ["project"],
	mergeText: ["project"],
	previewText: ["project"],
	exportPreview: ["project","settings"],
	reportClients: ["settings"],
	periodStarts: ["project","settings"],
	attachable: ["project"],
	downloadItemList: ["project"],
	clientReport: ["project"],
	downloadClientReport: ["project"],
	caller: [],
	myProjects: ["settings"],
	projectStanding: ["projects"],
	waitingElsewhere: ["projects","settings"],
	mailboxes: ["messages"],
	messageCount: ["messages"],
	messages: ["messages"],
	thread: ["project"],
	agentNames: ["project"],
	recipientReading: ["project"],
	blockers: ["project"],
	itemLanes: ["project"],
	itemCards: ["project"],
	itemRows: ["project"],
	overdueItems: ["project"],
	itemOrder: ["project"],
	itemFacets: ["project"],
	item: ["project"],
	itemCard: ["project"],
	itemHandoff: ["project"],
	itemTrace: ["project"],
	taskOrder: ["project"],
	itemAt: ["project"],
	itemNamed: ["project"],
	previewItemClose: ["project"],
	sessionLoad: ["project"],
	currentTask: ["project"],
	context: ["project"],
	decisions: ["project"],
	expiryReading: ["project"],
	dailyNotes: ["project"],
	passages: ["project"],
	plans: ["project"],
	comparePlans: ["project"],
	planDraft: ["project"],
	previewPlan: ["project"],
	planForm: [],
	applyPlanForm: [],
	checkPlanDraft: ["project"],
	workflow: ["project"],
	gates: ["project"],
	summary: ["project"],
	access: ["git","settings"],
	identity: ["git"],
	lastChange: ["project"],
	commitPrefix: ["project"],
	server: ["settings"],
	guests: ["settings"],
	subscriptions: ["settings"],
	specCount: ["project"],
	specs: ["project"],
	compareSpec: ["project","settings"],
	specChanges: ["project","settings"],
	sprints: ["project"],
	sprint: ["project"],
	stagePlan: ["project"],
	previewClose: ["project"],
	successors: ["project"],
	syncStatus: ["git","settings","sync"],
	carrying: ["git","sync"],
	claimsPlace: ["git","sync"],
	cloneFolder: [],
	overview: ["project"],
	outline: ["project"],
	stages: ["project"],
	lastHandoff: ["project"],
	findings: ["project"],
	fileFindings: ["project"],
	search: ["project"],
	eventCount: ["project"],
	timeline: ["project"],
	recordWords: ["project"],
	news: ["project","settings"],
} as const;

/** The lowest role that may call each command. */
export const leastRoles = {
	agentStandings: "owner",
	previewSetupFor: "owner",
	setUpFor: "owner",
	putCommandOnPath: "owner",
	launchers: "owner",
	setLaunchers: "owner",
	runs: "reviewer",
	runEntries: "owner",
	startRun: "owner",
	writeToRun: "owner",
	stopRun: "owner",
	copyPrompt: "owner",
	queue: "reviewer",
	proposalCount: "reviewer",
	proposals: "reviewer",
	proposal: "reviewer",
	decide: "reviewer",
	roster: "reviewer",
	askToJoin: "reviewer",
	startOver: "owner",
	letIn: "lead",
	removeApprover: "lead",
	trustFirstApprover: "owner",
	changePassphrase: "owner",
	policy: "reviewer",
	setPolicy: "owner",
	action: "reviewer",
	reconcile: "lead",
	trailCount: "reviewer",
	trails: "reviewer",
	trail: "reviewer",
	accept: "lead",
	leases: "reviewer",
	takeOver: "lead",
	release: "lead",
	tasks: "reviewer",
	deadlineReading: "reviewer",
	openTask: "lead",
	endTask: "lead",
	locationOf: "reviewer",
	previewMerge: "reviewer",
	merge: "lead",
	closeAndMergeItem: "lead",
	closeAndMerge: "lead",
	itemChanges: "reviewer",
	commitCode: "reviewer",
	codeDiff: "reviewer",
	setFileSeen: "reviewer",
	otherCommits: "reviewer",
	chooseCommit: "lead",
	reviewThreads: "reviewer",
	commentOnCode: "reviewer",
	replyToComment: "reviewer",
	resolveComment: "reviewer",
	declaredTests: "reviewer",
	suggestedTests: "owner",
	declareTest: "owner",
	allowTest: "owner",
	runTests: "lead",
	testProgress: "reviewer",
	cancelTests: "owner",
	preferences: "owner",
	setPreferences: "owner",
	newWindow: "owner",
	reveal: "owner",
	openInBrowser: "owner",
	revealLog: "owner",
	logFault: "owner",
	document: "reviewer",
	source: "reviewer",
	image: "reviewer",
	excerpt: "reviewer",
	tableRows: "reviewer",
	revisions: "reviewer",
	revision: "reviewer",
	compareFiles: "reviewer",
	resolve: "reviewer",
	backlinks: "reviewer",
	artifactTree: "reviewer",
	artifactRows: "reviewer",
	newArtifact: "lead",
	recounts: "reviewer",
	evidenceBadge: "reviewer",
	itemFlow: "reviewer",
	flowInto: "reviewer",
	draw: "reviewer",
	judge: "reviewer",
	comment: "reviewer",
	markMet: "lead",
	editable: "reviewer",
	mergeText: "reviewer",
	previewText: "reviewer",
	keepPicture: "lead",
	saveTexts: "lead",
	exportPreview: "reviewer",
	reportClients: "reviewer",
	keepReportClient: "reviewer",
	forgetReportClient: "reviewer",
	periodStarts: "reviewer",
	attachable: "reviewer",
	saveExport: "owner",
	saveItemList: "owner",
	copyExport: "owner",
	downloadExport: "reviewer",
	downloadItemList: "reviewer",
	clientReport: "client",
	downloadClientReport: "client",
	caller: "client",
	myProjects: "client",
	projectStanding: "reviewer",
	waitingElsewhere: "reviewer",
	forgetProject: "owner",
	mailboxes: "reviewer",
	messageCount: "reviewer",
	messages: "reviewer",
	thread: "reviewer",
	agentNames: "reviewer",
	recipientReading: "reviewer",
	markMessages: "reviewer",
	sendMessage: "reviewer",
	blockers: "reviewer",
	raise: "reviewer",
	answer: "reviewer",
	itemLanes: "reviewer",
	itemCards: "reviewer",
	itemRows: "reviewer",
	overdueItems: "reviewer",
	itemOrder: "reviewer",
	itemFacets: "reviewer",
	item: "reviewer",
	itemCard: "reviewer",
	itemHandoff: "reviewer",
	itemTrace: "reviewer",
	taskOrder: "reviewer",
	itemAt: "reviewer",
	itemNamed: "reviewer",
	startItem: "lead",
	sendItemBack: "reviewer",
	tickItem: "lead",
	editItem: "lead",
	reorderItem: "lead",
	cancelItem: "lead",
	reopenItem: "lead",
	judgeItem: "reviewer",
	commentOnItem: "reviewer",
	signItemOff: "reviewer",
	previewItemClose: "reviewer",
	closeItem: "lead",
	sessionLoad: "reviewer",
	currentTask: "reviewer",
	setCurrentTask: "lead",
	finishCurrentTask: "lead",
	context: "reviewer",
	decideInContext: "lead",
	setFocus: "lead",
	decisions: "reviewer",
	expiryReading: "reviewer",
	addDecision: "lead",
	retireDecision: "lead",
	pruneDecisions: "lead",
	dailyNotes: "reviewer",
	addNote: "lead",
	addImprovement: "lead",
	passages: "reviewer",
	promote: "lead",
	prune: "lead",
	plans: "reviewer",
	comparePlans: "reviewer",
	planDraft: "reviewer",
	previewPlan: "reviewer",
	planForm: "reviewer",
	applyPlanForm: "reviewer",
	checkPlanDraft: "reviewer",
	freezePlan: "lead",
	workflow: "reviewer",
	gates: "reviewer",
	tick: "lead",
	decideStep: "reviewer",
	summary: "reviewer",
	openFolder: "owner",
	chooseFolder: "owner",
	openSample: "owner",
	leaveProject: "owner",
	refresh: "owner",
	access: "reviewer",
	identity: "owner",
	grant: "owner",
	init: "owner",
	commitExisting: "owner",
	lastChange: "reviewer",
	commitPrefix: "reviewer",
	setCommitPrefix: "owner",
	redo: "reviewer",
	undo: "reviewer",
	server: "owner",
	startServer: "owner",
	stopServer: "owner",
	chooseFile: "owner",
	copyText: "owner",
	guests: "owner",
	invite: "owner",
	revoke: "owner",
	subscriptions: "owner",
	subscribe: "owner",
	unsubscribe: "owner",
	testSubscription: "owner",
	specCount: "reviewer",
	specs: "reviewer",
	compareSpec: "reviewer",
	specChanges: "reviewer",
	markSpecsSeen: "reviewer",
	sprints: "reviewer",
	sprint: "reviewer",
	markMilestone: "lead",
	advanceSprint: "lead",
	newSprint: "lead",
	handSprint: "lead",
	stagePlan: "reviewer",
	newStagePlan: "lead",
	assign: "lead",
	previewClose: "reviewer",
	close: "lead",
	closeAsChecked: "lead",
	successors: "reviewer",
	supersede: "lead",
	syncStatus: "reviewer",
	carrying: "reviewer",
	claimsPlace: "owner",
	setClaimsPlace: "owner",
	sync: "owner",
	connect: "owner",
	setCoordination: "owner",
	setAutomaticSync: "owner",
	cloneFolder: "owner",
	cloneProject: "owner",
	cancelGit: "owner",
	answerGit: "owner",
	overview: "reviewer",
	outline: "reviewer",
	stages: "reviewer",
	lastHandoff: "reviewer",
	findings: "reviewer",
	fileFindings: "reviewer",
	fix: "lead",
	search: "reviewer",
	eventCount: "reviewer",
	timeline: "reviewer",
	recordWords: "reviewer",
	news: "reviewer",
	markSeen: "reviewer",
} as const;

export const memoryFiles = {"curated":"MEMORY.md","tools":"TOOLS.md","values":"SOUL.md"} as const;
export type Access = {
	/**  Why the project can only be read at present. */
	obstacle: Failure | null,
	needs_identity: boolean,
	/**  The git hooks that a write would run, and the settings that name a program, until the person has agreed to that. */
	untrusted_hooks: string[],
	/**  The subject of a change that was cut off before its commit. An undo takes it back. */
	interrupted: string | null,
};

export type ActionOutcome = "succeeded" | "failed" | "unknown";

export type ActionReport = {
	outcome: ActionOutcome,
	outputs: string[],
	error: string | null,
	note: string | null,
};

export type ActionView = {
	key: string,
	/**  `unknown` from its begin until it ends, and for good if it never does. */
	outcome: ActionOutcome,
	/**  The process that runs it is alive. */
	is_running: boolean,
	/**  The process ID of its command, if that has outlived a killed runner. */
	orphan: number | null,
	attempt: number,
	by: string,
	began: string,
	proposal: string | null,
	task: string | null,
	inputs: string[],
	outputs: string[],
	/**  What went wrong. `error` is taken by the failure of a command. */
	failure: string | null,
	note: string | null,
	changed: string[],
};

export type AgentLauncher = {
	name: string,
	title: string,
	/**  Its words are split as a shell would split them, but no shell runs it. */
	command: string,
	is_installed: boolean,
};

export type AgentLaunchers = {
	agents: AgentLauncher[],
	/**  How many may run at once in one project. */
	limit: number,
	/**  An agent that reports nothing for this long is ended. */
	silence_seconds: number,
};

export type AgentRun = {
	id: string,
	key: ItemKey,
	agent: string,
	/**  The name that it works under. A second agent of one kind gets a number. */
	actor: string,
	began: string,
	/**  The branch of its own worktree. */
	branch: string | null,
	fence: number,
	outcome: RunOutcome,
	/**  What it waits for, or why it ended. */
	detail: string | null,
	/**  The last that the agent printed, after a failure. */
	output: string | null,
};

export type AgentStanding = {
	agent: CodingAgent,
	title: string,
	is_installed: boolean,
	/**  Its files hold all that a set-up would add. */
	is_set_up: boolean,
	/**  Why its files cannot be read. */
	fault: string | null,
	/**  What the person has to do in the agent itself. */
	reminder: string | null,
};

export type AgentStandings = {
	agents: AgentStanding[],
	/**  Why agents cannot use the `baton` on the PATH. */
	command_fault: string | null,
};

/**  The log, with the project's architecture decision records before its entries. */
export type AllDecisions = {
	/**  Of the log. */
	path: string,
	decisions: PlacedDecision[],
};

export type Allowance = {
	/**  Both are `None` if the policy asked for no approval. */
	proposal: string | null,
	approver: string | null,
	message: string,
	/**  The approval that it names can be proven now. */
	is_proven: boolean,
};

export type Approval = {
	/**  The proposal's. */
	id: string,
	state: ApprovalState,
	/**  The state in a sentence. */
	message: string,
	/**  The approver's. An untrusted decision has none, since anybody may have written it. */
	note: string | null,
	decided_by: string | null,
	/**  The ID of the decision that holds. */
	decision: string | null,
	expires: string | null,
	/**  The key of the action that used it up. */
	used_by: string | null,
	replaced_by: string | null,
	/**  The resources that make it stale. */
	changed: string[],
	/**  What a person can still decide. */
	verdicts: DecisionVerdict[],
	/**  It waits for a person. */
	is_open: boolean,
	/**  Differs whenever any of this does. */
	version: string,
};

/**  The first that fits is the state. */
export type ApprovalState = "untrusted" | "revoked" | "rejected" | "changes-requested" | "used" | "expired" | "stale" | "valid" | "pending";

export type Asks = 
/**  The answer is `yes`. */
"host" | "name" | "passphrase" | "password";

/**  What is asked for, and within which bounds. */
export type Assignment = {
	objective: string,
	requester: string,
	/**  Patterns for the paths that its actions may write. With none, any path will do. */
	scope: string[],
	/**  For the agent to read. Baton does not enforce these. */
	constraints: string[],
	/**  No action begins after it. */
	deadline: string | null,
	stop: StopConditions,
};

export type Attachable = {
	path: string,
	title: string,
};

export type Audience = "stakeholder" | "colleague" | "agent";

export type AuditFilter = {
	only: AuditOnly | null,
	/**  A path, a key, an ID, a name, or words of what was done. */
	text: string,
};

export type AuditOnly = "unresolved" | "failed-checks" | "denied";

export type AuditStep = {
	kind: AuditStepKind,
	/**  The record's. */
	id: string,
	path: string,
	at: string,
	by: string,
	text: string,
	details: string[],
	/**  Whether it went well, where that can be said. */
	is_good: boolean | null,
};

export type AuditStepKind = "task" | "observation" | "proposal" | "decision" | "begin" | "finish" | "reconcile" | "verification" | "denial" | "acceptance";

export type BackendEvent = 
/**  Answers that read one of these topics may be out of date. */
{ name: "changed"; payload: Topic[] } | { name: "git-progress"; payload: string } | 
/**  An event with no prompt takes the question back. */
{ name: "git-asks"; payload?: SignInPrompt | null } | { name: "menu-choice"; payload: MenuChoice } | { name: "folder-dropped"; payload: string };

export type Badge = {
	tone: BadgeTone,
	text: string,
	/**  The same in a whole sentence. */
	detail: string | null,
	/**  The badge shows the time that is left until then. */
	until: string | null,
};

export type BadgeTone = "ok" | "bad" | "warn" | "info" | "plain";

export type Bar = {
	label: string,
	percent: number,
	/**  The same in words. */
	detail: string,
};

export type Block = {
	line: number,
	mark: Mark | null,
	content: Content,
};

export type Blocker = {
	path: string,
	title: string,
	is_for_agents: boolean,
	is_open: boolean,
	addressee: string | null,
	blocks: Id[],
	raised_at: string | null,
	answer: string | null,
};

export type Body = { kind: "markdown"; header: HeaderField[]; segments: Segment[] } | { kind: "table"; table: Table; remark: string | null } | { kind: "image" } | 
/**  Text, or a broken file, which is shown as written. */
{ kind: "source" } | 
/**  Such as a PDF or a spreadsheet. */
{ kind: "opaque" };

export type Bucket = {
	name: string,
	count: number,
	/**  The counts nested under this one. */
	parts: Bucket[],
};

export type Caller = {
	role: CallerRole,
	/**  The owner has a name in each project instead. */
	name: string | null,
};

/**  Who calls. Each role may do all that the ones before it may. */
export type CallerRole = "client" | "reviewer" | "lead" | 
/**  The person at the computer that Baton runs on. */
"owner";

export type Card = {
	id: Id,
	title: string,
	path: string,
	status: string | null,
	status_note: string | null,
	column: Column,
	/**  Its number in the current plan or, if that has no such stage, as the file has it. */
	stage: Id | null,
	stage_title: string | null,
	scope: string | null,
	/**  Whom it is for. */
	addressee: string | null,
	time_box: string | null,
	closed_at: string | null,
	closed_by: Id | null,
	verify: Verdict | null,
	artifact_count: number,
	is_blocked: boolean,
	/**  The open questions that it waits for. */
	questions: FileLink[],
	/**  The rules that it breaks now, at the level of an error. */
	errors: Rule[],
	was_forced: boolean,
	/**  The stage-plan that took over its unfinished rest. */
	carried_over: Id | null,
	/**  The reviewer's note, while the pass has not changed since it was sent back. */
	sent_back: string | null,
	spot_checks: SpotChecks,
	/**  The lease on it, while that is held. */
	lease: Lease | null,
	/**  When its time-box runs out, while its clock is running. Lists leave this out. */
	due_at: string | null,
};

export type CardPlace = { kind: "first" } | { kind: "before"; other: string } | { kind: "after"; other: string } | 
/**  Its priority and its due date decide again. */
{ kind: "by-priority" };

/**  What the main branch does not have yet. */
export type Carrying = {
	main: string,
	/**  Baton's branch, if it has anything that the main branch lacks. */
	branch: string | null,
	/**  Where to open the pull request for that branch. */
	link: string | null,
	/**  The files that have changed in this clone and are not state, and so are not sent. */
	kept_back: string[],
};

export type Change = "added" | "removed" | "changed" | 
/**  Only renumbered, or put in another place. */
"moved" | "same";

export type ChangedFile = {
	renamed_from: string | null,
	is_added: boolean,
	is_deleted: boolean,
	added: number,
	removed: number,
	is_text: boolean,
	is_generated: boolean,
	/**  Another commit changed it between two of these, and that shows too. */
	has_others_changes: boolean,
	/**  Names the file as it is here, for `set_seen`. */
	version: string,
	is_seen: boolean,
} & FileSides;

export type ChangedSpec = {
	/**  Whether the whole document was added, removed or changed. */
	change: Change,
	requirements: RequirementChange[],
} & SpecEntry;

export type ChangesExtent = "all" | "since-review";

/**  It has no `Debug`, since a webhook's address is a secret too. */
export type Channel = 
/**  An incoming webhook. */
{ service: "slack"; address: string } | 
/**  The webhook of a workflow that posts to a chat or a channel. */
{ service: "teams"; address: string } | 
/**  The address of a topic. */
{ service: "ntfy"; address: string; token: string | null } | 
/**  `server` is a host, with a port unless that is 587. */
{ service: "mail"; to: string; from: string; server: string; user: string | null; password: string | null };

export type Chart = {
	start: string,
	end: string,
	/**  The count at the top of the axis. It is even, so that the middle line is whole too. */
	top: number,
	/**  The corners of the line, which stops today. */
	line: ([number, number])[],
	today: number,
	/**  The end of the even pace, from the origin, that closes every expected pass by the deadline. */
	pace: [number, number] | null,
};

export type Check = {
	outcome: CheckOutcome,
	text: string,
	finding: Finding | null,
};

export type CheckOutcome = "failed" | "warning" | "unchecked" | "passed";

export type ChosenPassages = {
	path: string,
	/**  The lines on which passages start. */
	lines: number[],
	/**  Headings. With neither, it is the whole file. */
	sections: string[],
	/**  The `version` that the person saw. */
	seen: string | null,
};

/**  Where the remote keeps the claims. */
export type ClaimsPlace = "ref" | "branch";

export type ClientPeriod = "this-week" | "last-week" | "everything";

/**  It has nothing of what the lead has left out or reworded. */
export type ClientReport = {
	summary: ExportSummary,
	logo: string | null,
};

export type ClosePreview = {
	card: Card,
	checks: Check[],
	needs_reason: boolean,
	/**  The policy asks for a sign-off, and this version has none. */
	needs_sign_off: boolean,
	/**  The block that speaks for the pass, and its file. */
	evidence: [FileLink, Verify] | null,
	exit_criteria: string | null,
	/**  Carrying over the rest would excuse an error. */
	falls_short: boolean,
	saved: Saved,
	version: string,
};

export type CloseRequest = {
	/**  Closes in spite of errors, which are recorded as waived for this reason. */
	force_because: string | null,
	/**  Added to the stage-plan's handoff section. */
	note: string | null,
	next: NextPass | null,
	/**  The `version` of the preview that the person saw. If the pass has changed since, nothing closes. */
	seen: string | null,
	/**  The current fencing number, if it is leased. */
	fence: number | null,
};

export type CodeChanges = {
	/**  The newest first. These are all of the item's, whatever the extent. */
	commits: CodeCommit[],
	/**  The committed ones, then what is not committed yet. */
	files: ChangedFile[],
	/**  Of the committed ones. */
	summary: CodeSummary,
	/**  What was not looked at. */
	remarks: string[],
};

export type CodeCommit = {
	commit: string,
	subject: string,
	author: string,
	at: string,
	paths: string[],
	/**  Why it is taken to be the item's. */
	tie: CommitTie | null,
	/**  Where it is, unless it is in the branch that is checked out. */
	branch: string | null,
	/**  It came after the item was last sent back. */
	is_new: boolean,
};

export type CodeLine = {
	/**  A `Remark` stands for the unchanged lines that are left out. */
	kind: LineKind,
	old: number | null,
	new: number | null,
	runs: Run[],
};

export type CodeSummary = {
	/**  How much changed and where. There are none if nothing did. */
	sentences: string[],
	/**  Tests were removed or switched off. */
	warning: string | null,
};

export type CodingAgent = "claude" | "codex" | "gemini" | "cursor" | "copilot";

export type Column = "up-next" | "in-progress" | 
/**  Open, with nothing to stop its close. Derived, never stored. */
"review" | "done" | "superseded" | "other";

export type Comment = {
	path: string,
	by: string,
	day: string,
	text: string,
	quote: string | null,
	/**  Where the passage is now, if it is still there. */
	line: number | null,
	is_on_earlier_version: boolean,
};

export type CommitPrefix = {
	prefix: string | null,
	/**  A hook looks at each commit's message. */
	is_checked: boolean,
};

/**  Why a commit is taken to be an item's. */
export type CommitTie = 
/**  A person said so. */
"added" | "message" | "branch" | "lease" | 
/**  It came after a send-back, changes a file that was reviewed, and names no other item. */
"reviewed-file";

export type Comparison = {
	from: Id,
	to: Id,
	/**  The versions that lead from the older of the two to the newer. */
	steps: Version[],
} & PlanDiff;

export type Consent = {
	identity: Identity | null,
	trusts_hooks: boolean,
	/**  Makes the folder a repository, if it is in none. */
	starts_repository: boolean,
};

export type Content = { kind: "heading"; level: number; text: Run[] } | { kind: "paragraph"; text: Run[] } | { kind: "list"; start: number | null; items: Item[] } | { kind: "quote"; blocks: Block[] } | { kind: "code"; text: Run[] } | { kind: "table"; table: Table } | { kind: "rule" };

export type ConventionAbout = {
	/**  In keys and on the command line, such as `spec-kit`. */
	name: string,
	title: string,
	/**  Its own words for an item, for one of an item's boxes and for a group of items. */
	item: Noun,
	task: Noun,
	group: Noun,
	/**  The title of the column for items that ended unfinished. */
	dropped: string,
	/**  Its files belong to another tool, so what Baton adds goes under `.baton/`. */
	is_foreign: boolean,
	/**  A person can tick its boxes. Other boxes only follow some files. */
	has_ticks: boolean,
	/**  Each place with what it holds, for someone whose folder has none of it. */
	looked_for: ([string, string])[],
};

/**  Items that ended unfinished count for nothing. */
export type ConventionProgress = {
	convention: ConventionAbout,
	/**  Those in Done, of all. */
	items: ItemTally,
	tasks: ItemTally,
	unreviewed: number,
	/**  The last has an empty key, if some items are in no group. */
	groups: GroupProgress[],
};

/**  Where claims are won: in each clone, or on the team's remote. */
export type Coordination = "local" | "remote";

/**  What the person types in order to sign. */
export type Credentials = {
	/**  For a new key. */
	name: string,
	/**  Empty for none. */
	passphrase: string,
};

export type CurrentTask = {
	is_empty: boolean,
	title: string | null,
	status: string | null,
	time: Time | null,
	completed: string[],
	other_fields: ([string, Outline])[],
};

export type CurrentTaskView = {
	/**  `None` if there is no such file. */
	path: string | null,
	/**  The file's own time or, without one, when it was written. */
	since: string | null,
} & CurrentTask;

export type DailyNote = {
	path: string,
	day: string,
	summary: string,
	tokens: number,
	improvements: string[],
};

export type DecisionState = "in-force" | 
/**  In force until a person says that its condition is met. */
"conditional" | "expired" | "retired";

export type DecisionVerdict = "grant" | "reject" | "request-changes" | "revoke";

export type DecisionView = {
	id: string,
	verdict: DecisionVerdict,
	by: string,
	at: string,
	note: string | null,
	/**  Why it does not count. */
	distrust: string | null,
};

export type DeclaredTest = {
	/**  The command as one would type it. */
	line: string,
	state: TestState,
	/**  The same in a sentence. */
	message: string,
	/**  The person has allowed just this command on this computer. */
	is_allowed: boolean,
	/**  The one that the state is from. */
	last: TestRun | null,
} & TestCommand;

export type Details = {
	card: Card,
	artifacts: FileLink[],
	comments: Comment[],
	judgements: Judgement[],
	/**  For an open one, what a close would find. */
	findings: Finding[],
};

export type Device = {
	id: string,
	/**  What its person calls it. */
	label: string,
	joined: string,
	/**  To the hour. */
	last_used: string,
} & Grant;

export type Difference = {
	path: string,
	is_new: boolean,
	is_deleted: boolean,
	/**  Of a Markdown file, the changed blocks. */
	blocks: Block[],
	/**  Of any other, the changed lines, each with `-` or `+` in front. */
	lines: string[],
	/**  More changed than is shown. */
	is_cut: boolean,
};

export type Download = {
	name: string,
	base64: string,
	/**  What its author has to know of it. */
	notices: string[],
};

export type DrawnDiagram = {
	source: string,
	/**  The `data:` address of a picture at twice its size. */
	picture: string | null,
	/**  Why there is none. */
	fault: string | null,
};

export type DrawnRow = {
	id: string,
	line: number,
	/**  Each column's heading and value. */
	cells: ([string, string])[],
};

export type Editable = {
	path: string,
	texts: EditableText[],
};

/**  A Markdown file's text, or one value of an item that lives in a data file. */
export type EditableText = {
	name: string,
	label: string,
	/**  Its lines end in line feeds. */
	text: string,
	is_one_line: boolean,
};

export type Effect = { kind: "start" } | { kind: "close" } | { kind: "supersede" } | { kind: "send-back" } | { kind: "refused"; why: string };

export type EventFilter = {
	kind: EventKind | null,
	/**  An item's ID or key, or words of the subject or the author's name. */
	text: string,
};

export type EventKind = "plan" | "open" | "start" | "artifact" | "review" | "close" | "supersede" | "blocker" | "approval" | "action" | "sprint" | "message" | "memory" | "workspace" | "undo" | "other";

export type Evidence = {
	block: Verify,
	samples: SampleLookup[],
};

export type Excerpt = {
	/**  Each with its number. */
	lines: ([number, string])[],
	/**  The file is shorter than that by now, so these are its last lines. */
	is_past_end: boolean,
};

export type ExportFormat = "md" | "html" | "pdf";

export type ExportOrder = {
	request: ExportRequest,
	choices: ReportChoices,
	diagrams: DrawnDiagram[],
};

export type ExportPart = { kind: "text"; blocks: Block[] } | { kind: "figures"; figures: Figure[] } | { kind: "bars"; bars: Bar[] } | { kind: "chart"; chart: Chart; from: string; to: string; caption: string } | 
/**  `address` is a `data:` address. */
{ kind: "picture"; name: string; address: string };

export type ExportRequest = {
	subject: ExportSubject,
	audience: Audience,
	/**
	 *  A date, `this-week`, `last-week`, `last-export`, a plan version, an item or a commit.
	 *  Without it, everything.
	 */
	since: string | null,
	cover_note: string | null,
	/**  The paths of artifacts to append. */
	attachments: string[],
};

export type ExportSection = {
	title: string,
	parts: ExportPart[],
	/**  It starts a page of its own. */
	is_attachment: boolean,
};

export type ExportSubject = { kind: "project" } | 
/**  One item of any convention. */
{ kind: "stage-plan"; target: string } | 
/**  Two versions of the plan; without them, the current one and the one before. */
{ kind: "plans"; from: string | null; to: string | null };

export type ExportSummary = {
	title: string,
	/**  What this is, its date and its period. */
	dateline: string,
	/**  A name to suggest, without an extension. */
	file_name: string,
	cover_note: Block[],
	/**  The most important first. */
	sections: ExportSection[],
	/**  Which commit it describes, and whether uncommitted work is included. */
	provenance: string,
	/**  What was masked or withheld. */
	notices: string[],
};

export type Exported = {
	path: string,
	format: ExportFormat,
	/**  Of a PDF. */
	pages: number | null,
	/**  What was masked, withheld or could not be drawn. */
	notices: string[],
	dry_run: boolean,
};

/**  What went wrong and what to do next, in words fit for the screen. */
export type Failure = {
	kind: FailureKind,
	/**  Stable, for programs. */
	code: string,
	message: string,
	hint: string,
	/**  What git or one of its hooks printed. */
	output: string | null,
};

export type FailureKind = 
/**  A rule says no. */
"refused" | 
/**  Unusable input, or a failure of the disk or of git. */
"failed" | 
/**  Someone else holds it, did it or changed it. */
"conflict";

export type Figure = {
	value: string,
	label: string,
	is_bad: boolean,
};

export type FileDiff = {
	lines: CodeLine[],
	/**  As `data:` addresses. */
	picture_before: string | null,
	picture_after: string | null,
	/**  Why there are no lines. */
	remark: string | null,
};

export type FileLink = {
	path: string,
	title: string,
	verify: Verdict | null,
};

export type FileSides = {
	path: string,
	/**  Blobs. */
	before: string | null,
	after: string | null,
	/**  Its new side is the file on disk. */
	is_uncommitted: boolean,
};

/**  A broken rule, in plain words and with its remedy. */
export type Finding = {
	level: Level,
	path: string,
	line: number,
	rule: Rule,
	message: string,
	remedy: string,
	stage_plan: Id | null,
	/**  The title of the file that it is about. */
	about: string,
	/**  What Baton can do about it by itself. */
	fix: Fix | null,
};

export type Findings = {
	/**  Errors first. */
	findings: Problem[],
	/**  What could not be checked, and why. */
	unchecked: string[],
};

export type Fix = "renumber" | "refresh-handoff" | "point-to-newest" | 
/**  Puts back a frozen plan or a record. */
"restore" | 
/**  Needs a summary, and so goes through `plans::bump`. `apply` restores instead. */
"new-version" | "rebuild-claims";

export type FlowFate = "kept" | "moved" | 
/**  An apply-log gives it the label `from`, which it has not got. */
"not-as-logged" | 
/**  This apply-log says that it had the label `to`, but it had `from`. */
"misquoted" | "added" | "dropped" | 
/**  The pass was only about others. */
"out-of-scope";

/**  The items that fared alike. */
export type FlowGroup = {
	fate: FlowFate,
	from: string | null,
	to: string | null,
	/**  Nothing accounts for it. */
	is_fault: boolean,
	count: number,
	/**  The first 500. */
	items: FlowItem[],
};

export type FlowItem = {
	id: string,
	path: string,
	line: number,
};

/**  One artifact that goes on with an earlier pass's items. */
export type FlowStep = {
	stage_plan: Id,
	stage_plan_title: string,
	path: string,
	title: string,
	is_apply_log: boolean,
	/**  The title of each of the flow's sources. */
	source_titles: string[],
} & ItemFlow;

export type Gate = {
	name: string,
	/**  The files that declare it. */
	sources: string[],
	passed: boolean,
	conditions: GateCondition[],
};

export type GateCondition = {
	path: string | null,
	/**  As written. */
	text: string,
	state: GateVerdict,
	/**  What holds, or what is missing. */
	message: string,
	next_step: string | null,
	exists: boolean,
};

/**  The worst first. */
export type GateVerdict = "failed" | "unchecked" | "passed";

export type Goal = {
	/**  What the project calls itself. */
	name: string | null,
	text: string | null,
	/**  The version of the plan that states it. */
	plan: string | null,
	start: string | null,
	deadline: string | null,
	met: Met | null,
};

/**  Whom the owner lets in, and to what. */
export type Grant = {
	name: string,
	role: GuestRole,
	projects: string[],
	/**  For a client, the name of the report settings to use, if that is not their own name. */
	client: string | null,
};

export type GroupProgress = {
	items: ItemTally,
} & ItemGroup;

/**  Counts that should add up to `expected`. */
export type Grouping = {
	label: string,
	line: number,
	buckets: Bucket[],
	sum: number,
	expected: number | null,
	outcome: Outcome,
};

/**  The policy that said no. */
export type Guard = 
/**  The key has succeeded, or its outcome is unknown. */
"run-once" | 
/**  The approval is not valid, or does not cover this. */
"approval" | "needs-approval" | "scope" | "stop-condition" | "fence" | "sign-off";

/**  What a person may do from a browser. Each role may do all that the ones before it may. */
export type GuestRole = "client" | "reviewer" | "lead";

export type Guests = {
	devices: Device[],
	invitations: Invitation[],
};

export type HeaderField = {
	label: string,
	value: string,
};

export type Hit = {
	path: string,
	role: Role,
	id: Id | null,
	title: string,
	snippet: string,
	line: number,
};

/**  Compares by number, so `SP-3` is `SP-003` and `SP-999` comes before `SP-1000`. */
export type Id = string;

export type Identity = {
	name: string,
	email: string,
};

export type InboxEntry = {
	/**  Names it in every operation, wherever it has been moved. */
	key: string,
	id: string,
	kind: InboxKind,
	path: string,
	is_home: boolean,
	from: string | null,
	/**  The inbox that it is in, or was meant for. */
	to: string | null,
	subject: string,
	time: Time,
	state: MessageState,
	thread_size: number,
};

export type InboxFilter = {
	/**  The `name` of one of the mailboxes. */
	mailbox: string | null,
	/**  Without one, all that are not archived. */
	state: MessageState | null,
	text: string,
};

export type InboxKind = "message" | "dead-letter" | "broken" | "question" | "note";

export type InboxSelection = 
/**  Keys or IDs. It is a conflict if none of them has to move. */
{ kind: "these"; of: string[] } | { kind: "all"; of: InboxFilter };

export type Invitation = {
	id: string,
	expires: string,
} & Grant;

/**  The link is in no file, so this is the only time that it can be shown. */
export type Invited = {
	link: string,
	/**  The link's QR code, row by row. `#` is a dark square. */
	qr_code: string[],
	remarks: string[],
} & Invitation;

export type Item = {
	line: number,
	checked: boolean | null,
	mark: Mark | null,
	blocks: Block[],
};

/**  A person's close. */
export type ItemAcceptance = {
	by: string | null,
	note: string | null,
	/**  Why it was closed although checks failed. */
	forced_because: string | null,
	has_changed_since: boolean,
};

export type ItemCard = {
	/**  How its evidence stands, then what it waits for and what people said. */
	badges: Badge[],
	/**  The unfinished items that it depends on. */
	waits_for: ItemLink[],
	/**  The lease on it, while that is held. */
	lease: Lease | null,
	/**  What dropping it on each other column does. */
	moves: Move[],
	fault: ItemFault | null,
} & WorkItem;

export type ItemCheck = {
	outcome: CheckOutcome,
	text: string,
	finding: Problem | null,
};

export type ItemClosePreview = {
	card: ItemCard,
	/**  The worst first. */
	checks: ItemCheck[],
	boxes: TaskBox[],
	deltas: SpecDelta[],
	/**  One of the checks is such that no reason overrides it. */
	is_refused: boolean,
	needs_reason: boolean,
	/**  The policy asks for a sign-off, and this version has none. */
	needs_sign_off: boolean,
	saved: Saved,
	version: string,
};

export type ItemCloseRequest = {
	/**  Closes in spite of errors, which are recorded as waived for this reason. */
	force_because: string | null,
	note: string | null,
	/**  The `version` of the preview that the person saw. If the item has changed since, nothing closes. */
	seen: string | null,
	/**  The current fencing number, if it is leased. */
	fence: number | null,
	/**  If its own tool has closed it already, this records that it has now been reviewed. */
	accepts_finished: boolean,
};

export type ItemDetails = {
	group_title: string | null,
	/**  The main one first. */
	documents: ItemDocument[],
	/**  Its text, if it is no Markdown file of its own. */
	text: Block[] | null,
	boxes: TaskBox[],
	person_checks: PersonCheck[],
	/**  What its close would do to the project's specs. */
	deltas: SpecDelta[],
	/**  What a close would look at, unless it has been reviewed. */
	checks: ItemCheck[],
	/**  With the hints that no other screen shows. */
	findings: Problem[],
	comments: Comment[],
	/**  The open ones that it waits for. */
	questions: Blocker[],
	/**  The proposals that would write to it. */
	approvals: ProposalRow[],
	/**  The approver who has signed it off as it stands. */
	signed_off_by: string | null,
	part_of: ItemLink | null,
	parts: ItemLink[],
	dependencies: ItemLink[],
	dependents: ItemLink[],
	/**  The newest first. */
	commits: TimelineEntry[],
	/**  Names its state, for a move that should only be made on what was seen. */
	version: string,
} & ItemCard;

/**  A file that an item's page shows. */
export type ItemDocument = {
	title: string,
	path: string,
};

/**  What is left out stays as it is. An empty text or `none` clears a priority, a due date or an owner. */
export type ItemEdit = {
	title?: string | null,
	priority?: string | null,
	due?: string | null,
	owner?: string | null,
};

/**  What the board can be narrowed by. */
export type ItemFacets = {
	/**  Those that have items. */
	conventions: ConventionAbout[],
	groups: ItemGroup[],
	labels: string[],
	labels_left_out: number,
	owners: string[],
	/**  Some unfinished item waits for another. */
	has_order: boolean,
	/**  What holds for all cards of a convention. */
	caveats: string[],
	/**  What other branches have that cannot be shown. */
	remarks: string[],
};

/**  Why the item's `file` cannot be read. */
export type ItemFault = {
	line: number,
	cause: string,
	remedy: string,
};

/**  An empty group, label or owner stands for the items that have none. */
export type ItemFilter = {
	convention: string | null,
	/**  A `Group`'s key. */
	group: string | null,
	label: string | null,
	owner: string | null,
	text: string,
};

export type ItemFlow = {
	/**  The artifacts that the items came from. */
	sources: string[],
	taken_in: number,
	listed: number,
	groups: FlowGroup[],
};

/**  A stage, a milestone or the like. */
export type ItemGroup = {
	/**  As `Item::group` has it. */
	key: string,
	title: string,
	/**  What people call it in short, such as `S-02`. */
	code: string | null,
	/**  How many items are planned for it. */
	estimated: number | null,
	is_complete: boolean,
};

/**  The convention's name and the item's ID, such as `backlog-md:TASK-4`. */
export type ItemKey = string;

export type ItemLane = {
	column: Column,
	title: string,
	count: number,
};

/**  Enough of an item to name it and lead to it. */
export type ItemLink = {
	key: ItemKey,
	id: string,
	title: string,
	column: Column,
};

export type ItemList = {
	/**  Of all that fit, on any page. */
	total: number,
	items: WorkItem[],
	/**  Why the list may lag behind, and what other branches have that cannot be shown. */
	remarks: string[],
};

/**  What an operation did to an item. */
export type ItemMoved = {
	key: ItemKey,
	id: string,
	path: string,
	/**  Where it is now. After a dry run, that is where it was. */
	column: Column,
	/**  What a close found, and went on in spite of. */
	findings: Problem[],
} & Saved;

export type ItemSorting = {
	by: SortedBy,
	is_reversed: boolean,
};

export type ItemTally = {
	done: number,
	total: number,
};

export type Judgement = {
	path: string,
	item: string,
	row: string[],
	line: number,
	is_right: boolean,
	note: string | null,
	by: string,
};

export type KindCount = {
	kind: SearchKind,
	count: number,
};

/**  What an undo would take back. */
export type LastChange = {
	operation: string,
	subject: string,
	/**  The files that it would restore or delete; none if the change is final. */
	files: SavedFile[],
};

export type LastHandoff = {
	card: Card,
	/**  The stage-plan's handoff section. */
	blocks: Block[],
	/**  The notes in `HANDOFF.json`, unless they only repeat that section. */
	notes: string | null,
	next: Card | null,
};

export type Lease = {
	name: string,
	holder: string,
	fence: number,
	since: string,
	expires: string,
	is_released: boolean,
	/**  Who held it until a person took it over. */
	taken_from: string | null,
};

export type Level = "error" | "warning";

export type LineKind = "added" | "removed" | "same" | 
/**  It only names the file, or its blobs. */
"header" | 
/**  A hunk's position, a file's mode, or anything else. */
"remark";

export type LineLook = { kind: "paragraph" } | { kind: "bullet" } | { kind: "row" } | 
/**  Its cells are a label and a detail. */
{ kind: "bar"; percent: number } | 
/**  Its cells are a value and a label. */
{ kind: "figure"; is_bad: boolean } | 
/**  Its cell is the caption. */
{ kind: "chart"; chart: Chart; from: string; to: string };

export type Link = { kind: "web"; target: string } | { kind: "file"; target: string } | { kind: "image"; target: string } | { kind: "line"; target: [string, number] } | { kind: "role"; target: MarkdownRole };

export type LoadedFile = {
	path: string,
	what: string,
	tokens: number,
};

export type LogEntry = {
	/**  Such as `D1` or `DECISION-008`. */
	id: string | null,
	title: string,
	date: string | null,
	line: number,
	/**  Its other fields, with their labels. */
	fields: ([string, string])[],
	/**  As written, unless that means never. */
	expires: string | null,
	/**  Without this, `expires` is a condition. */
	last_day: string | null,
	/**  Why it no longer holds: the line of the entry that says so, and its words. */
	retired: [number, string] | null,
};

export type LoggedDecision = {
	/**  How `retire` is told of it. */
	name: string,
	state: DecisionState,
	/**  It no longer binds: it has expired, or was retired. */
	expired: boolean,
} & LogEntry;

export type Mailbox = {
	name: string,
	title: string,
	unread: number,
	total: number,
	/**  One can write to it. */
	is_agent: boolean,
};

export type Mailboxes = {
	/**  The person's comes first, even if it is empty. */
	mailboxes: Mailbox[],
	/**  Says that some messages are where Baton does not read. */
	remark: string | null,
};

/**  What a diff says about a piece of a document. */
export type Mark = "added" | "removed";

export type MarkdownAlert = "note" | "tip" | "important" | "warning" | "caution";

export type MarkdownRole = 
/**  Of a code block, in lower case. */
{ name: "language"; language: string } | 
/**  Of a quote, whose first paragraph is its label. */
{ name: "alert"; alert: MarkdownAlert } | 
/**  Of a quote, whose first paragraph is its summary. */
{ name: "details"; is_open: boolean } | 
/**  Of a paragraph of raw HTML that opens or closes details, until `present` has folded them. */
{ name: "details-tags" } | 
/**  Of a quote that defines a footnote, and then of its entry in the list of footnotes. */
{ name: "footnote"; label: string } | 
/**  Of the run that refers to a footnote. It is the only role whose run has text. */
{ name: "footnote-mark"; note: string };

export type Marked = {
	/**  Of the first message. */
	id: string | null,
	count: number,
} & Saved;

export type Me = 
/**  Nobody approves yet, so their first signature makes them the first approver. */
{ kind: "first"; name: string } | { kind: "approver"; name: string; code: string; has_passphrase: boolean; key_file: string } | { kind: "asked"; code: string } | { kind: "outsider"; name: string };

/**  An item of the native menus. */
export type MenuChoice = "new-window" | "open" | "projects" | "reveal" | "share" | "sync" | "export" | "settings" | "quit" | "search" | "back" | "forward" | "overview" | "board" | "plans" | "artifacts" | "approvals" | "inbox" | "sprints" | "memory" | "timeline" | "findings" | "log";

export type MergePreview = {
	from: WorkLocation,
	/**  The branch that is checked out. */
	into: string,
	/**  The subjects of those that Baton did not make, the newest first. */
	commits: string[],
	/**  Those that it changes, from the top of the repository. */
	files: string[],
	/**  Those that both branches have changed in ways that do not fit together. */
	conflicts: string[],
	/**  What to tell the agent about those. */
	note_on_conflicts: string | null,
	/**  Why it cannot be merged now. */
	obstacle: Failure | null,
	/**  What it brings or leaves behind that one might not expect. */
	cautions: string[],
	/**  Names the branch's work apart from Baton's own commits, so that nothing unseen is merged. */
	version: string,
};

/**  Where copies of one message differ, as after a merge, the later of these holds. */
export type MessageState = "unread" | "read" | "archived";

export type Met = {
	by: string,
	day: string,
	note: string | null,
};

export type Milestone = {
	/**  Its position, counted from 1, if the file gives it none. */
	id: string,
	name: string | null,
	description: string | null,
	/**  Its name, or else its description, or else its ID. */
	title: string,
	state: MilestoneState,
	/**  The file's word for a state that is not understood. */
	as_written: string | null,
	criteria: string[],
	dependencies: string[],
	estimated_loc: number | null,
	actual_loc: number | null,
	/**  Such as `6 h` or `2 days`. */
	estimated_time: string | null,
	started: Time | null,
	completed: Time | null,
	notes: string[],
	tasks: Milestone[],
	/**  The keys that lead to it. It is empty for an item that is only a text, and holds no state. */
	place: string[],
};

/**  What is known of a milestone now. */
export type MilestoneMark = {
	/**  `None` opens it again. */
	passes: boolean | null,
	actual_loc: number | null,
	/**  Added to its notes. */
	note: string | null,
};

export type MilestoneState = "open" | "in-progress" | "partial" | "failed" | "done" | "unknown";

export type Move = {
	to: Column,
	effect: Effect,
};

/**  What an operation did to a stage-plan. */
export type Moved = {
	id: Id,
	path: string,
	findings: Finding[],
	/**  The stage-plan that a close opened. */
	opened: Id | null,
} & Saved;

export type MyProject = {
	id: string,
	/**  For the owner it is the folder's, so that the list need not wait for any project to be read. */
	name: string,
	/**  Only the owner is told. */
	folder: string | null,
};

/**  Something that a file names, with its path if it is in the project. */
export type Named = {
	name: string,
	path: string | null,
};

export type NewArtifact = {
	title: string,
	lens: string,
};

export type NewBlocker = {
	title: string,
	text: string | null,
	addressee: string | null,
	/**  The items that cannot go on without an answer. */
	blocks: string[],
	is_for_agents: boolean,
};

export type NewCodeComment = {
	path: string,
	/**  Without one, it is about the whole file. */
	line: number | null,
	/**  That line as the person saw it. Without it, it is read from the item's newest version of the file. */
	quote: string | null,
	text: string,
};

export type NewComment = {
	text: string,
	quote: string | null,
};

export type NewDecision = {
	verdict: DecisionVerdict,
	note: string | null,
	/**  How long a grant lasts. */
	seconds: number,
	/**  The `version` that the person saw. If the approval has changed since, nothing is decided. */
	seen: string | null,
};

export type NewJudgement = {
	item: string,
	/**  The values that the person saw. If the row has changed since, nothing is recorded. */
	seen: string[] | null,
	is_right: boolean,
	note: string | null,
};

export type NewLogEntry = {
	title: string,
	decision: string | null,
	why: string | null,
	forbidden: string | null,
	/**  A date or a condition. */
	expires: string | null,
};

export type NewMilestone = {
	description: string,
	estimated_loc: number | null,
	criteria: string[],
	dependencies: string[],
};

export type NewProject = {
	goal: string,
	name: string | null,
	deadline: string | null,
	/**  Each is a title, perhaps with its exit criteria after a colon. */
	stages: string[],
	workspace: Storage,
};

export type NewRun = {
	target: string,
	agent: string | null,
	has_own_worktree: boolean,
	message: string | null,
};

export type NewSprint = {
	id: string,
	title: string | null,
	plan: string | null,
	estimated_days: number | null,
	items: NewMilestone[],
};

export type NewStagePlan = {
	title: string,
	/**  Without one, that of the stage-plan before it, or the plan's first. */
	stage: string | null,
	scope: string | null,
	context: string | null,
	goal: string | null,
	time_box: string | null,
	addressee: string | null,
};

export type NewSubscription = {
	/**
	 *  Somebody who has been invited, who then hears of the projects that their devices may open.
	 *  Without one, it is for the owner.
	 */
	person: string | null,
	/**  For the owner. Without any, it is all that the window lists. */
	projects: string[],
	channel: Channel,
	tells_of_requests: boolean,
	/**  Such as `08:00`, by this computer's clock. */
	digest_at: string | null,
};

export type NewTest = {
	name: string,
	/**  As one would type it. */
	line: string,
	junit: string | null,
};

export type News = {
	since: string,
	/**  The newest few of `count`. */
	events: TimelineEvent[],
	count: number,
};

/**  A stage-plan to open in the same commit. */
export type NextPass = {
	/**  Without one, it is named after the pass whose rest it takes over. */
	title: string | null,
	context: string | null,
	/**  Without one, it stays in the same stage. */
	stage: string | null,
	/**  It takes over the unfinished rest, so counts that fall short do not stop the close. */
	is_carry_over: boolean,
};

/**  Something unread that was written to the person. */
export type Notice = {
	/**  Names it wherever its file is moved. */
	key: string,
	path: string,
	title: string,
	by: string | null,
	time: Time,
	/**  It is outside the project, and so the same in every project. */
	is_elsewhere: boolean,
	/**  The other branch or worktree that it was written on. */
	location: WorkLocation | null,
};

export type Noun = {
	one: string,
	many: string,
};

export type Observed = {
	id: string,
	by: string,
	at: string,
	source: string,
	version: string | null,
	summary: string,
	/**  It is a file that can be opened. */
	is_file: boolean,
	/**  The source is no longer as it was read. */
	has_changed: boolean,
};

export type OpenedMessage = {
	/**  Why it cannot be read. */
	fault: Failure | null,
	/**  Why it was not delivered. */
	failure: string | null,
	text: string | null,
	author: string | null,
	sprint: Named | null,
	plan: Named | null,
	milestones: string[],
	resume_at: string | null,
	fields: ([string, Outline])[],
} & InboxEntry;

export type Outcome = "adds-up" | "off" | "unclear";

export type Outline = { kind: "text"; of: string } | { kind: "list"; of: Outline[] } | { kind: "fields"; of: ([string, Outline])[] };

export type PaceStanding = "ahead" | "on-schedule" | "behind";

export type Page = {
	offset: number,
	limit: number,
};

/**  A section or stage of either version. */
export type Part = {
	kind: PartKind,
	change: Change,
	id: Id | null,
	was: Id | null,
	title: Run[],
	blocks: Block[],
};

export type PartKind = "goal" | "constraints" | "stage" | "other";

export type Passage = {
	line: number,
	/**  A heading's passage is its whole section. */
	last_line: number,
	tokens: number,
	block: Block,
};

export type Passages = {
	passages: Passage[],
	version: string,
};

export type PatchLine = {
	kind: LineKind,
	/**  Without the sign in front. Where a line replaces another, the changed words are marked. */
	runs: Run[],
};

export type PatchedFile = {
	/**  Two if it is renamed or copied; none for the text before the first file. */
	paths: string[],
	lines: PatchLine[],
};

/**  Each side is a `data:` address, unless the picture does not exist on that side. */
export type PatchedPicture = {
	path: string,
	before: string | null,
	after: string | null,
};

/**  Where a period can start. */
export type PeriodStart = {
	since: string,
	text: string,
};

export type Person = {
	/**  Of the record that names them. */
	id: string,
	name: string,
	key: string,
	/**  Stands for the key, where people compare it. */
	code: string,
	since: string,
	added_by: string | null,
};

/**  Something that only a person can settle: a test to try, or a document to approve. */
export type PersonCheck = {
	title: string,
	expected: string | null,
	/**  Why it takes a person. */
	why: string | null,
	/**  The document to approve. Without one, it is a test. */
	document: string | null,
	has_passed: boolean,
	/**  What was found wrong when it was last tried. */
	issue: string | null,
};

export type PersonsVerdict = {
	/**  Its place among the item's `person_checks`, from 1. */
	number: number,
	/**  What is wrong, which sends the item back. Without it, the check has passed. */
	issue: string | null,
	/**  The item's `version` as the person saw it. */
	seen: string | null,
};

export type Place = {
	path: string,
	line: number,
};

export type PlacedDecision = {
	path: string,
	/**  Nobody has accepted it yet, so it does not bind. */
	is_proposed: boolean,
} & LoggedDecision;

export type PlanDiff = {
	goal_changed: boolean,
	stages: StageChange[],
	/**  What changed, in the order of the plan. */
	summary: Point[],
	parts: Part[],
};

export type PlanDraft = {
	base: Id,
	next: Id,
	/**  The current version's text, without the lines that freezing fills in. */
	text: string,
};

export type PlanForm = {
	goal: string,
	deadline: string | null,
	/**  `None` where they are the rows of a table or a list, which only the text can change. */
	stages: StageForm[] | null,
};

/**  Where a new version's text comes from. */
export type PlanSource = 
/**  `base` is the version that the draft started from. If another is current by now, nothing is frozen. */
{ kind: "text"; text: string; base: Id | null } | 
/**  A frozen version that was edited in place, and is restored in the same commit. */
{ kind: "edit"; path: string };

/**  One line of the summary. */
export type Point = {
	label: string,
	change: Change,
	/**  The goal, a constraint or a stage changed, and the author did not say so. */
	is_undeclared: boolean,
	/**  An index into `parts`. */
	part: number,
};

export type Policy = {
	/**  Patterns for the paths that no action may write without an approval. */
	needs_approval: string[],
	/**  A stage-plan closes only with a person's signed sign-off. */
	needs_sign_off: boolean,
};

export type Preferences = {
	theme: Theme,
	/**  A system notification announces what newly needs them. */
	notifies: boolean,
};

export type Problem = {
	level: Level,
	item: ItemKey | null,
	path: string,
	line: number,
	/**  As in `baton check` and the config, such as `dependency-cycle`. */
	rule: string,
	message: string,
	remedy: string,
	/**  The title of the item or file that it is about. */
	about: string,
	/**  What Baton can do about it by itself. */
	fix: Fix | null,
};

export type Progress = {
	start: string | null,
	/**  The running total at the end of each day with a close. */
	closed: ([string, number])[],
	/**  Closed, but without a readable date, and so not in `closed`. */
	undated: number,
	/**  The items that exist, or that the plan estimates if that is more. */
	expected: number,
};

export type ProjectNeed = 
/**  From the approval queue. */
{ kind: "request"; request: Request } | { kind: "review"; card: ItemCard } | 
/**  It has tests to try or documents to approve. */
{ kind: "checklist"; card: ItemCard; checks: PersonCheck[] } | 
/**  It is finished on another branch, and not merged. */
{ kind: "merge"; card: ItemCard } | 
/**  Addressed to the person, and not ready for review yet. */
{ kind: "assigned"; card: ItemCard } | { kind: "problem"; finding: Problem } | 
/**  An unread one to the person, in this project. */
{ kind: "message"; message: Notice } | { kind: "question"; path: string; title: string; addressee: string | null; blocks: ItemLink[]; since: string | null; location: WorkLocation | null };

export type ProjectOverview = {
	goal: Goal,
	days_left: number | null,
	counts: Partial<{ [key in Column]: number }>,
	/**  For each convention that has items or plans some. */
	work: ConventionProgress[],
	progress: Progress,
	chart: Chart | null,
	/**  `None` without a deadline or due dates, and once the goal is reached. */
	pace: WorkPace | null,
	/**  The first few that are in progress, and that can be started now. */
	under_way: ItemCard[],
	can_start: ItemCard[],
	needs_you: ProjectNeed[],
	/**  Including those that are not listed. */
	needs_you_count: number,
	/**  Questions and items that are addressed to somebody else. */
	needs_others: ProjectNeed[],
	warnings: Problem[],
	warning_count: number,
};

export type ProjectStanding = {
	name: string,
	goal: Goal,
	today: string,
	days_left: number | null,
	pace: WorkPace | null,
	done: number,
	expected: number,
	problem_count: number,
	warning_count: number,
	needs_you: ProjectNeed[],
	/**  Including those that are not listed. */
	needs_you_count: number,
};

/**  What every screen shows of the project. */
export type ProjectSummary = {
	name: string,
	root: string,
	plan: string | null,
	branch: string | null,
	has_state: boolean,
	/**  What a project does not use takes no room. */
	uses: ConventionAbout[],
	/**  Every convention, for a folder that uses none. */
	knows: ConventionAbout[],
	has_items: boolean,
	has_specs: boolean,
	/**  How other tools' IDs begin, such as `TASK` in `TASK-4`, so that a text can link to them. */
	id_prefixes: string[],
	/**  The name under which the reader acts. */
	me: string,
	now: string,
	today: string,
};

export type ProposalDetails = {
	/**  Where its command runs. The project's root is `.`. */
	folder: string | null,
	/**  The files that its patch deletes. */
	deleted: string[],
	pictures: PatchedPicture[],
	/**  The other branch or worktree whose files it is about. */
	location: WorkLocation | null,
} & ProposalView;

export type ProposalRow = {
	id: string,
	action: string,
	by: string,
	at: string,
	state: ApprovalState,
};

export type ProposalView = {
	action: string,
	reason: string,
	by: string,
	at: string,
	path: string,
	task: TaskView | null,
	/**  Why its action would be denied even with an approval. */
	obstacle: string | null,
	evidence: Observed[],
	resources: ResourceView[],
	command: string | null,
	patch: string | null,
	diff: PatchedFile[],
	replaces: Replacement | null,
	decisions: DecisionView[],
	is_agent_waiting: boolean,
} & Approval;

export type RecordWords = {
	path: string,
	/**  Each label with its text. */
	fields: ([string, string])[],
};

/**  The record that an operation made, or is about. */
export type Recorded = {
	id: string,
} & Saved;

export type Recount = {
	/**  That of its block. */
	line: number,
	checked: VerifyCheck[],
	/**  Why the items could not be recounted. */
	obstacle: string | null,
	/**  The data file that holds the items. */
	path: string | null,
	faults: VerifyFault[],
	/**  The buckets that are bad news, such as "1 failed". */
	failures: string | null,
	/**  The total with its noun, such as "100 articles". */
	counted: string,
};

/**  What has changed since the proposal that this one replaces. What has not is left out. */
export type Replacement = {
	id: string,
	/**  What the approver said of the earlier one. */
	note: string | null,
	/**  Each label with its words, the changed ones marked. */
	texts: ([string, Run[]])[],
	/**  The lines of the patch that went and came, each with `-` or `+` in front. */
	patch: string[],
	/**  The resources that both name, at different versions. */
	moved_on: string[],
};

export type ReportCell = {
	key: string,
	runs: Run[],
	/**  Names Baton's own words for it. */
	version: string,
	is_reworded: boolean,
};

export type ReportChoices = {
	/**  It is empty for a report that names no client. */
	client?: string,
	author?: string,
	/**  A `data:` address. */
	logo?: string | null,
	status?: ReportStatus | null,
	summary?: string,
	/**  The day on which the summary or the status was last changed. */
	summarised_on?: string | null,
	/**  As `Request::since`. */
	since?: string | null,
	/**  By its key, each section or line that was ticked in or out. */
	shown?: { [key in string]: boolean },
	/**  By a cell's key. */
	wording?: { [key in string]: Rewording },
};

export type ReportLine = {
	key: string,
	look: LineLook,
	cells: ReportCell[],
	is_shown: boolean,
	/**  It says that a result failed its check. */
	has_failed: boolean,
};

export type ReportSection = {
	key: string,
	title: ReportCell,
	is_shown: boolean,
	/**  Of its table. */
	head: string[],
	lines: ReportLine[],
	/**  How many lines found no room. The report gives their number. */
	more: number,
};

export type ReportStatus = "on-track" | "at-risk" | "off-track";

export type Request = {
	kind: RequestKind,
	/**  A proposal's ID, an action's key, a person's code or a file's path. */
	id: string,
	title: string,
	by: string | null,
	since: string | null,
	/**  Its task's deadline. */
	due: string | null,
	/**  What else makes it urgent, or unusual. */
	remark: string | null,
	/**  Work has stopped for it, or something is wrong. */
	is_urgent: boolean,
};

/**  In the order of their urgency. */
export type RequestKind = 
/**  The first approver has changed, so no approval counts. */
"trust" | 
/**  Its outcome is unknown. */
"action" | "proposal" | 
/**  A step's Approval section. */
"step" | "sign-off" | "join";

export type RequirementChange = {
	id: string,
	/**  Its ID in the old version, if that was another. */
	was: string | null,
	/**  Added, removed or changed. */
	change: Change,
	/**  In the new version or, if it was removed, in the old one. */
	line: number,
	text: Run[],
};

export type RequirementDelta = {
	name: string,
	/**  Its name in the present spec, if that is another. */
	was: string | null,
	/**  `Same` if the spec says this already. */
	change: Change,
	/**  In the delta. */
	line: number,
	text: Run[],
	/**  Those that differ. */
	scenarios: RequirementChange[],
};

export type Resolution = {
	path: string,
	/**  The conflict's, where a person was shown it. */
	version: string | null,
	choice: SyncChoice,
};

export type ResourceKind = "file" | "folder" | "branch" | 
/**  It did not exist when it was proposed. */
"new" | "elsewhere";

export type ResourceView = {
	name: string,
	version: string | null,
	kind: ResourceKind,
};

export type ReviewThread = {
	id: string,
	/**  `None` if it is about the item as a whole. */
	path: string | null,
	/**  It is about a line of code, and no passage of a document. */
	is_on_code: boolean,
	/**  Where that line was at the time. */
	line: number | null,
	quote: string | null,
	/**  The comment, then its replies. */
	remarks: ThreadRemark[],
	resolved_by: string | null,
};

export type Revision = {
	/**  `None` for what is on disk and in no commit yet. */
	commit: string | null,
	day: string,
	author: string | null,
	subject: string,
};

export type Rewording = {
	/**  The cell's `version`. Once the facts change, words about the old ones no longer apply. */
	version: string,
	text: string,
};

export type Role = "plan" | "pointer" | "stage-plan" | "artifact" | 
/**  An artifact that is not Markdown. */
"data" | "question" | "agent-note" | "handoff" | "config" | 
/**  One of Baton's own. */
"record" | 
/**  What agents read first, which may define label families. */
"conventions" | "sprint" | "message" | 
/**  What a session loads: curated memory, a daily note, the decision log, context or constraints. */
"memory" | "current-task" | "skill" | "other";

export type Roster = {
	/**  The ID of the first approver's record, as pinned on this computer. */
	project: string | null,
	standing: Standing,
	/**  Everybody who is named as the first approver, the latest last. */
	firsts: Person[],
	approvers: Person[],
	requests: Person[],
	removed: Person[],
	me: Me,
};

export type Row = {
	line: number,
	mark: Mark | null,
	cells: Run[][],
};

export type Rows = {
	page: number,
	rows: Row[],
};

export type RowsRequest = {
	path: string,
	/**  The line on which the table starts. A data file has only the one table. */
	table_line: number,
	page_size: number,
	page: number,
	/**  Asks for whichever page has the row on this line. */
	with_line: number | null,
};

export type Rule = "unreadable" | "plan-pointer" | "sp-duplicate-id" | "output-missing" | "verify-mismatch" | "verify-missing" | "verify-incomplete" | "verify-sample-unknown" | "apply-log-missing" | "reference-unknown" | "date-ambiguous" | "plan-edited" | "plan-diff-undeclared" | "plan-goal-unmeasurable" | "plan-hyperlink" | "plan-substage" | "sp-edited-after-close" | "sp-context-length" | "lens-mixed" | "time-box-overrun" | "family-relabel" | "raw-edited" | "handoff-stale" | "sprint-status" | "step-input-missing" | "step-cycle" | "memory-bloat" | "record-altered" | "claims-lost" | "sign-off-missing";

/**  A stretch of text in one style. */
export type Run = {
	text: string,
	style: Style,
	link: Link | null,
	mark: Mark | null,
};

export type RunEntry = 
/**  From the agent. */
{ kind: "message"; text: string } | { kind: "from-person"; text: string } | 
/**  From Baton. */
{ kind: "note"; text: string } | 
/**  A later one with the same ID changes only what it names. */
{ kind: "tool"; id: string; title: string | null; status: string | null } | { kind: "plan"; steps: RunPlanStep[] };

export type RunOutcome = "working" | 
/**  For a person's approval. */
"waiting" | "finished" | "stopped" | "failed" | "needs-sign-in" | "timed-out" | 
/**  The Baton that ran it has ended. */
"interrupted";

export type RunPlanStep = {
	content: string,
	/**  `pending`, `in_progress` or `completed`. */
	status: string,
};

export type SaidInThread = {
	/**  The thread's. */
	id: string,
} & Saved;

export type Sample = {
	id: string,
	/**  What the author says of it. */
	note: string,
	line: number,
	/**  False for "row 12" or a name, where finding nothing proves nothing. */
	is_exact: boolean,
};

export type SampleLookup = {
	id: string,
	note: string,
	/**  `None` where the search could not be complete. */
	found: boolean | null,
	at: Place | null,
};

export type Saved = {
	subject: string,
	files: SavedFile[],
	/**  `None` after a dry run, or if git ignores every file. */
	commit: string | null,
	/**  Names this change to `undo`. */
	operation: string | null,
	remarks: string[],
	dry_run: boolean,
};

export type SavedFile = {
	path: string,
	/**  The lines that Baton removes and adds. None for the agent's own work, committed as it is. */
	changes: string[],
};

export type SearchKind = 
/**  With the files that another tool keeps for it. */
"card" | 
/**  A plan, a spec or another document that belongs to no card. */
"plan" | "artifact" | "question" | "message" | "memory" | "comment" | 
/**  A request for approval, or a task. */
"request";

export type SearchMatch = {
	/**  The item that it is, or is part of. */
	item: ItemKey | null,
	kind: SearchKind,
} & Hit;

export type SearchMatches = {
	/**  The best first: a named ID, then titles, then the most relevant text, then the newest. */
	results: SearchMatch[],
	total: number,
	/**  Every kind that has results, whichever was asked for. */
	kinds: KindCount[],
};

/**  A heading of either version, and what stands between it and the next heading of any level. */
export type SectionDiff = {
	/**  `Moved` if only its place, its level or its number changed. */
	change: Change,
	/**  Its place, its level or its number changed, whether or not its words did. */
	is_moved: boolean,
	/**  0, with no title, for the front matter and the text above the first heading. */
	level: number,
	title: Run[],
	old_line: number | null,
	new_line: number | null,
	blocks: Block[],
};

export type Segment = {
	blocks: Block[],
	/**  Set where the blocks are a verify block. */
	evidence: Evidence | null,
};

export type Sent = {
	id: string,
	key: string,
} & Saved;

export type Server = {
	state: ServerState,
	address: string,
	/**  What this computer's windows were last asked for. */
	serving: Serving,
};

export type ServerState = "off" | "here" | 
/**  In another window, or in a terminal. */
"elsewhere" | 
/**  It was to start with the window, and has not. */
"failed";

/**  What the owner has asked for. By default, only this computer is served. */
export type Serving = {
	/**  A port, or an IP address and a port. */
	listen?: string | null,
	/**  What people type into a browser, such as `https://baton.example.com`. */
	address?: string | null,
	certificate?: string | null,
	key?: string | null,
	/**  A reverse proxy does the encrypting. */
	is_behind_proxy?: boolean,
};

export type SessionLoad = {
	/**  In the order in which a loop loads them. */
	files: LoadedFile[],
	tokens: number,
	budget: number,
	warning: string | null,
};

export type Severity = "critical" | "high" | "medium" | "low" | "info" | "unknown";

export type SharedContext = {
	path: string | null,
	constraints_path: string | null,
	task: string | null,
	focus: string | null,
	decisions: string[],
	blockers: string[],
	questions: string[],
	constraints: string[],
};

export type SignInPrompt = {
	asks: Asks,
	/**  As git or ssh put it, with the server's name or its fingerprint. */
	text: string,
};

export type SortedBy = "status" | "title" | "priority" | "due" | "owner";

export type Source = {
	text: string,
	/**  The file goes on beyond this. */
	is_cut: boolean,
};

export type SpecChanges = {
	/**  What to give `compare` as the older version. */
	since: string,
	/**  It completes “since”, as “4 May 2026” does. */
	label: string,
	/**  Why that is not quite the time that was asked for. */
	note: string | null,
	/**  How many requirements, on all pages. */
	added: number,
	changed: number,
	removed: number,
	/**  One page of the specs whose requirements have changed. */
	specs: ChangedSpec[],
	spec_count: number,
	/**  The same page of those in which only something else has. */
	others: ChangedSpec[],
	other_count: number,
	/**  The specs that could not be compared. */
	unreadable: Failure[],
};

export type SpecComparison = {
	spec: SpecEntry,
	/**  The newest first. */
	versions: SpecVersion[],
	/**  `None` if nothing came before `to`, whose sections are then given as unchanged. */
	from: SpecVersion | null,
	to: SpecVersion,
	/**  Whether Baton finds any in either version. If not, that none changed says nothing. */
	has_requirements: boolean,
	requirements: RequirementChange[],
	sections: SectionDiff[],
	/**  Why one of the two cannot be read. Nothing is compared then. */
	fault: Failure | null,
	/**  Why versions may be missing. */
	notes: string[],
};

/**  What closing an item would do to one spec. */
export type SpecDelta = {
	/**  The spec's name. */
	title: string,
	/**  The item's own file that says so. */
	path: string,
	is_new: boolean,
	requirements: RequirementDelta[],
};

export type SpecEntry = {
	path: string,
	title: string,
	/**  Such as "Spec", "Plan" or "Task". */
	kind: string,
	item: ItemLink | null,
	/**  How many versions are committed, and the day of the last. */
	commits: number,
	changed_on: string | null,
	is_uncommitted: boolean,
	is_deleted: boolean,
};

export type SpecVersion = {
	/**  A commit, `working`, or the name that was asked for. */
	id: string,
	/**  The commit's subject, or else what this version is. */
	subject: string,
	/**  Only a commit has these. */
	author: string | null,
	at: string | null,
};

export type SpotChecks = {
	right: number,
	wrong: number,
};

export type Sprint = {
	/**  Empty if the file has none. */
	id: string,
	title: string | null,
	/**  As written. */
	status: string | null,
	plan: string | null,
	design_doc: string | null,
	created: Time | null,
	last_session: Time | null,
	checkpoint: string | null,
	notes: string[],
	velocity: Velocity,
	items: Milestone[],
};

export type SprintRow = {
	id: string,
	path: string,
	title: string | null,
	/**  As written, while `state` is what that, or else the items, amount to. */
	status: string | null,
	state: SprintState,
	/**  Of its top-level items. */
	done: number,
	total: number,
	states: MilestoneState[],
	is_archived: boolean,
	last_activity: Time | null,
	checkpoint: string | null,
	/**  The first open milestone that waits for no other. */
	next: string | null,
	contradiction: string | null,
	/**  Why it cannot be read. */
	fault: Failure | null,
};

export type SprintSaved = {
	id: string,
	path: string,
	/**  The ID of the `plan_ready` message, if one was sent. */
	message: string | null,
} & Saved;

export type SprintShelf = "open" | "completed" | "archived";

export type SprintState = "in-progress" | "paused" | "not-started" | "other" | "completed";

export type SprintStep = { kind: "checkpoint"; note: string } | 
/**  With where it is left off. */
{ kind: "pause"; note?: string | null } | 
/**  Also starts one, or opens a completed one again. */
{ kind: "resume" } | { kind: "complete" } | { kind: "archive" } | { kind: "unarchive" };

export type SprintView = {
	row: SprintRow,
	sprint: Sprint,
	plan: Named | null,
	design_doc: Named | null,
	/**  The status that its milestones call for. */
	state_of_items: SprintState,
	/**  When each passed milestone with a time was completed, in order. */
	completions: string[],
	start: string | null,
};

export type StageChange = {
	id: Id,
	title: string,
	change: Change,
	/**  Its ID in the old version, if that was another. */
	was: Id | null,
};

export type StageForm = {
	/**  Its place among the stages of the text that was read. A new one has none. */
	origin: number | null,
	title: string,
	goal: string,
	exit_criteria: string,
	estimate: string,
};

/**  Superseded passes count for nothing. */
export type StageProgress = {
	/**  `None` for the passes that belong to no stage of the current plan. */
	id: Id | null,
	title: string,
	closed: number,
	passes: number,
	estimated: number | null,
	exit_criteria: string | null,
	met: Met | null,
};

export type Standing = { kind: "no-approvers" } | 
/**  Pinned on first sight, and no person has looked yet. */
{ kind: "unconfirmed" } | { kind: "confirmed" } | 
/**  The first approver is not the pinned one, or not the only one. */
{ kind: "changed" } | 
/**  This approver record is not as Baton wrote it. */
{ kind: "altered"; path: string };

export type StepApproval = "undecided" | "ready" | "needs-revision";

export type StepNode = {
	path: string,
	title: string,
	state: StepState,
	/**  The status as written, with its note. */
	status: string | null,
	generated: Time | null,
	command: string | null,
	inputs: string[],
	/**  The inputs that have changed since it was written. */
	changed_inputs: string[],
	missing_inputs: string[],
	/**  Its inputs lead back to itself. */
	is_in_cycle: boolean,
	boxes: Tally,
	tests: TestTotals | null,
	findings: ([Severity, number])[],
	/**  How many of those are critical or high. */
	blocking_findings: number,
	approval: StepApproval | null,
};

export type StepState = "complete" | "partial" | "blocked" | "stale" | "unknown" | 
/**  An input that does not exist. */
"missing" | 
/**  An input that is no step, such as a source file. */
"source";

/**  What a step's page leads with. */
export type StepView = {
	blocked_on: Block[],
	recovery: Block[],
	/**  The lines of the Approval section's boxes, which only a decision ticks. */
	approval_lines: number[],
	/**  The paths of all its versions in order, if there are several. */
	versions: string[],
	/**  Names its content, for a tick or a decision on what was seen. */
	version: string,
} & StepNode;

/**  When no further action begins, apart from the deadline. */
export type StopConditions = {
	/**  Every attempt counts, also one that failed. */
	most_actions: number | null,
	on_failed_verification: boolean,
};

/**  Where the raw inputs are kept. */
export type Storage = 
/**  In git, with everything else. */
"tracked" | 
/**  In shared storage outside git. */
"external" | 
/**  On each machine alone. */
"ignored";

/**  A part of the merged text. Where `theirs` is set, both sides changed these lines in different ways. */
export type Stretch = {
	text: string,
	theirs: string | null,
};

export type Style = {
	bold: boolean,
	italic: boolean,
	struck: boolean,
	code: boolean,
};

/**  A subscription without its secrets. */
export type Subscribed = {
	id: string,
	person: string | null,
	channel: string,
	tells_of_requests: boolean,
	digest_at: string | null,
	last_sent: string | null,
	/**  Why the last message did not arrive, and what happens next. */
	failure: string | null,
	/**  The person has no device that is signed in, so nothing is sent. */
	is_paused: boolean,
};

export type SyncChoice = { kind: "mine" } | { kind: "theirs" } | { kind: "edited"; text: string };

export type SyncConflict = {
	/**  From the top of the repository. */
	path: string,
	/**  Of both sides together. A choice holds only for what was shown. */
	version: string,
	is_deleted_here: boolean,
	is_deleted_there: boolean,
	/**  The merged text, with my lines of each clash as removed and theirs as added. Empty unless both are text. */
	words: Run[],
	/**  Both in one text, with marks around what differs, to start an edit from. */
	combined: string | null,
};

export type SyncRequest = {
	resolutions: Resolution[],
	/**  The person has been told that commits which Baton did not make are sent too. */
	sends_any_commit: boolean,
};

export type SyncState = "not-connected" | "up-to-date" | "ahead" | "behind" | "diverged" | "offline" | "refused" | 
/**  It cannot go on until somebody here has acted. */
"stuck";

export type SyncStatus = {
	state: SyncState,
	words: string,
	/**  Without a password that may be in it. */
	address: string | null,
	ahead: number,
	/**  As of the last fetch. */
	behind: number,
	coordination: Coordination,
	is_automatic: boolean,
	/**  The rest is about the last sync of this process. */
	tried_at: string | null,
	failure: Failure | null,
	conflicts: SyncConflict[],
	held_back: string[],
	remarks: string[],
};

export type Synced = {
	received: number,
	sent: number,
	/**  If there are any, nothing was changed. */
	conflicts: SyncConflict[],
	/**  The subjects of commits that Baton did not make. If there are any, nothing was sent. */
	held_back: string[],
	remarks: string[],
	dry_run: boolean,
};

export type Table = {
	head: Run[][],
	/**  The first rows, or all of them. */
	rows: Row[],
	row_count: number,
	last_line: number,
};

/**  A summary, with all that the lead may choose about it. */
export type TailoredReport = {
	summary: ExportSummary,
	/**  The sections that can be ticked and reworded. In `summary`, attachments follow them. */
	outline: ReportSection[],
	/**  The results that failed a check, and that the summary does not mention. They are for the lead alone. */
	left_out: string[],
	/**  How the status that the lead chose disagrees with the figures. It too is for the lead alone. */
	contradiction: string | null,
};

export type Tally = {
	done: number,
	total: number,
};

export type Target = {
	id: Id,
	title: string,
	/**  Its state in a few words. */
	detail: string | null,
	path: string,
	line: number | null,
};

/**  One of the boxes that an item's progress counts. */
export type TaskBox = {
	path: string,
	line: number,
	text: string,
	is_ticked: boolean,
	/**  Such as `T012` or `2.1`. */
	id: string | null,
	/**  It holds nothing back while it is open. */
	is_optional: boolean,
	is_under_way: boolean,
	/**  The IDs of the boxes that have to be ticked first. */
	waits_for: string[],
};

export type TaskStatus = "open" | 
/**  A stop condition holds. This is worked out, and never stored. */
"stopped" | "done" | "cancelled";

/**  What is `None` stays as it is. */
export type TaskUpdate = {
	title: string | null,
	status: string | null,
	/**  Added to what this loop has completed. */
	completed: string | null,
};

export type TaskView = {
	id: string,
	at: string,
	status: TaskStatus,
	/**  Why no further action begins. */
	stopped_because: string | null,
	action_count: number,
} & Assignment;

export type TestCommand = {
	name: string,
	/**  The program and its arguments. No shell reads them. */
	run: string[],
	/**  The JUnit report that it writes. */
	junit: string | null,
	seconds_allowed: number,
};

export type TestFailure = {
	name?: string,
	message?: string,
};

/**  The run that is under way in this process, or else the last one. */
export type TestProgress = {
	running: string | null,
	/**  Its end, masked. */
	output: string,
};

export type TestReport = {
	passed?: number,
	failed?: number,
	skipped?: number,
	/**  The first 50. */
	failures?: TestFailure[],
};

export type TestRun = {
	name?: string,
	run?: string[],
	by?: string,
	at?: string,
	/**  How many runs its author had before them. Clocks differ, so this gives the order. */
	place?: number,
	seconds?: number,
	has_passed?: boolean,
	/**  `None` if it crashed. */
	exit_code?: number | null,
	report?: TestReport | null,
	/**  The end of what a failed run printed, masked. */
	output?: string | null,
	/**  Names the code that was tested. */
	content?: string,
	/**  The files and folders outside git that the run wrote, and that are no part of that code. */
	by_products?: string[],
};

export type TestState = "failed" | 
/**  The code or the command has changed since. */
"stale" | "never" | "passed";

export type TestTotals = {
	passed: number,
	failed: number,
	skipped: number,
	/**  A cell that should hold a count holds something else. */
	is_unclear: boolean,
};

export type TestsRan = {
	tests: DeclaredTest[],
} & Saved;

export type TextEdit = {
	/**  That of an `EditableText`. */
	name: string,
	/**  What it was when the edit began. */
	base: string,
	text: string,
};

export type Theme = "system" | "light" | "dark";

export type Thread = {
	/**  The key of the one that was asked for. */
	chosen: string,
	/**  The earliest first. */
	messages: OpenedMessage[],
};

export type ThreadRemark = {
	by: string,
	at: string,
	text: string,
};

export type TickRequest = {
	/**  Without one, it is the file that holds the item's own boxes. */
	path: string | null,
	line: number,
	is_ticked: boolean,
	/**  The item's `version` as the person saw it. If it has changed since, the line may be another. */
	seen: string | null,
	/**  The reviewer accepts a criterion, which the agent's lease has no say in. */
	is_review?: boolean,
};

/**  A moment, as exactly as it was written down. */
export type Time = string;

export type TimelineEntry = {
	/**  The item that it is about, if that still exists. */
	item: ItemLink | null,
	/**  Those of its `paths` that are written for people to read. */
	documents: string[],
} & TimelineEvent;

export type TimelineEvent = {
	commit: string,
	at: string,
	day: string,
	kind: EventKind,
	subject: string,
	author: string,
	/**  The stage-plan or plan that it is about. */
	id: Id | null,
	/**  What happened, such as "Closed", and to what. */
	verb: string,
	text: string,
	/**  The first of the state files that it changed. */
	paths: string[],
	/**  How many files it changed besides. */
	other_files: number,
	is_first_of_day: boolean,
};

/**  Something that answers are worked out from, and that changes by itself. */
export type Topic = 
/**  The open project: its files, its git state, its mailboxes and whose approvals count in it. */
"project" | 
/**  Of that, its git state, its config and the processes that are running in it. */
"git" | 
/**  Of that, its mailboxes. */
"messages" | 
/**  Any of the caller's projects, whether it is open or not. */
"projects" | 
/**  What this computer keeps for its owner: preferences, keys, recent projects and consents. */
"settings" | 
/**  How the last sync went, and where the remote was at that time. */
"sync";

export type Traced = {
	id: string,
	text: string,
	path: string,
	line: number,
	/**  Those that cite it. */
	tasks: TaskBox[],
	/**  Those of the item that name it or one of those tasks, and those that ticked one. */
	commits: TracedCommit[],
	evidence: ItemCheck[],
};

export type TracedCommit = {
	commit: string,
	subject: string,
};

/**  All that happened under one key. */
export type Trail = {
	key: string,
	title: string,
	by: string,
	/**  Of its last begin or, without one, its last denial. */
	at: string,
	/**  `None` if it was only ever denied. */
	outcome: ActionOutcome | null,
	is_running: boolean,
	allowed_by: Allowance | null,
	changed: string[],
	/**  The checks whose last result is a failure. */
	failed_checks: string[],
	/**  The policy behind each denial. */
	denials: Guard[],
	unresolved: string[],
	steps: AuditStep[],
};

export type Tree = {
	row_count: number,
	/**  The first file of the newest pass, and that pass. */
	newest: [string, Id | null] | null,
	/**  The pass that holds the selected file, and the row that shows the file or its closed pass. */
	selected: [Id | null, number] | null,
};

export type TreeRow = 
/**  `id` is `None` for the files that are in no pass's folder. */
{ kind: "pass"; id: Id | null; title: string; is_open: boolean; has_problem: boolean } | { kind: "file"; path: string; id: Id | null; title: string; state: VerifyState | null; is_unreadable: boolean };

/**  An item, or one of an item's tasks. */
export type Turn = {
	/**  An item's key, or a task's ID. */
	key: string,
	id: string,
	title: string,
	state: TurnState,
	waits_for: string[],
	/**  The item that it is, or that it is a task of. */
	item: ItemKey,
};

export type TurnState = "finished" | "under-way" | 
/**  Nothing that it waits for is unfinished. */
"ready" | "waiting";

export type Velocity = {
	target_loc_per_day: number | null,
	actual_loc_per_day: number | null,
	/**  Each total is the file's own or, failing that, the sum of its items'. */
	estimated_total_loc: number | null,
	actual_total_loc: number | null,
	estimated_days: number | null,
};

/**  A verify block in short. */
export type Verdict = {
	state: VerifyState,
	headline: string,
	line: number,
	total: number | null,
	/**  Items unaccounted for; negative if too many are counted. */
	gap: number | null,
	is_only_short: boolean,
	/**  Its counts agree on how far the work got, which is short of the total. */
	is_unfinished: boolean,
};

export type Verify = {
	state: VerifyState,
	/**  The verdict in a sentence, for someone who has not read the block. */
	headline: string,
	line: number,
	last_line: number,
	total: number | null,
	groupings: Grouping[],
	samples: Sample[],
	/**  Further facts, such as what a recount of the items gave. */
	notes: string[],
	/**  The only fault is that "N of M" falls short, which a partial pass may admit to. */
	is_only_short: boolean,
};

export type VerifyCheck = "sums" | "recount" | "samples";

export type VerifyFault = {
	kind: VerifyFaultKind,
	message: string,
	/**  Those of the items in question, or of the two around a gap. */
	lines: number[],
	/**  How many items are missing; negative if there are too many. */
	gap: number | null,
};

export type VerifyFaultKind = "total" | "grouping" | "repeated" | "sample" | "percentage" | "sum";

/**  In the order in which one block outranks another. */
export type VerifyState = "mismatch" | "ok" | "unchecked" | "incomplete" | "missing";

export type Version = {
	id: Id,
	path: string,
	goal: string | null,
	frozen_at: string | null,
	/**  What its author says has changed since the version before. */
	declared: string | null,
	is_current: boolean,
};

export type View = {
	path: string,
	role: Role,
	id: Id | null,
	title: string,
	/**  The stage-plan that an artifact belongs to. */
	parent: [Id, FileLink] | null,
	findings: Finding[],
	comments: Comment[],
	judgements: Judgement[],
	/**  It is a result with rows to draw from. */
	has_rows: boolean,
	/**  The artifacts that its pass builds on, so that a loss between passes can be seen. */
	earlier: ([Id, FileLink])[],
	blocker: Blocker | null,
	step: StepView | null,
	body: Body,
};

export type WorkItem = {
	key: ItemKey,
	convention: string,
	id: string,
	title: string,
	/**  Its file or folder. */
	path: string,
	column: Column,
	/**  In the convention's own words. */
	status: string | null,
	/**  What its author added to that. */
	status_note: string | null,
	/**  By the convention's own measure, whatever a person has said of it. */
	is_finished: boolean,
	tasks: ItemTally,
	/**  A `Group`'s key. */
	group: string | null,
	labels: string[],
	/**  Whom it is for. */
	owner: string | null,
	priority: string | null,
	due: string | null,
	closed_on: string | null,
	parent: ItemKey | null,
	/**  The items that have to be finished first. */
	depends_on: ItemKey[],
	/**  Its status says that it cannot go on. */
	is_blocked: boolean,
	/**  The reviewer's note, while the item has not changed since it was sent back. */
	sent_back: string | null,
	/**  It is in Done, and nobody has accepted it in Baton. */
	is_unreviewed: boolean,
	acceptance: ItemAcceptance | null,
	/**  The other branch or worktree that this state of it is from. */
	location: WorkLocation | null,
	/**  The file that says how far it is, and where in that file it begins. */
	file: string,
	line: number,
	/**  The boxes that stop a close. A cancelled one is neither done nor open. */
	open_tasks: number,
	/**  How many of its `PersonCheck`s have not passed. */
	open_checks: number,
};

export type WorkLocation = {
	/**  The branch, such as `task-7` or `origin/task-7`, or else the worktree's folder. */
	name: string,
	branch: string | null,
	/**  The project's folder there, if the branch is checked out. */
	worktree: string | null,
	/**  It is a remote's branch, so whatever is saved there is pushed. */
	is_fetched: boolean,
};

export type WorkPace = {
	standing: PaceStanding,
	headline: string,
	/**  The figures that it follows from. */
	reason: string,
};

export type WorkflowNode = {
	/**  An input may also be a folder, or be missing. */
	is_file: boolean,
} & StepNode;

/**  What an operation made or changed. */
export type Written = {
	id: Id | null,
	path: string,
} & Saved;
