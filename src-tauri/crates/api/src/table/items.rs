//! The board, and the page and the moves of an item of any convention.

use baton_core::Mode::Save;
use baton_core::board::Column;
use baton_core::formats::markdown::Block;
use baton_core::items::{
    self, CardPlace, Item, ItemCard, ItemClosePreview, ItemCloseRequest, ItemDetails, ItemEdit,
    ItemFacets, ItemFilter, ItemLane, ItemList, ItemMoved, ItemSorting, Judgement, TickRequest,
    Traced, Turn,
};
use baton_core::{Error, Page, Recorded};

use crate::operation::rows;

rows! {
    Read[Project] item_lanes(filter: ItemFilter) -> Vec<ItemLane>, for Reviewer =
        |project| items::lanes(project, &filter);
    Read[Project] item_cards(filter: ItemFilter, column: Column, page: Page) -> Vec<ItemCard>, for Reviewer =
        |project| items::cards(project, &filter, column, page);
    Read[Project] item_rows(filter: ItemFilter, sorting: ItemSorting, page: Page) -> ItemList, for Reviewer =
        |project| items::sorted(project, &filter, sorting, page);
    Read[Project] overdue_items() -> Vec<ItemCard>, for Reviewer = |project| items::overdue(project);
    Read[Project] item_order(filter: ItemFilter) -> Vec<Turn>, for Reviewer = |project| items::order(project, &filter);
    Read[Project] item_facets() -> ItemFacets, for Reviewer = |project| items::facets(project);

    Read[Project] item(target: String) -> ItemDetails, for Reviewer = at target |project| items::show(project, &target);
    Read[Project] item_card(target: String) -> ItemCard, for Reviewer = at target |project| items::card(project, &target);
    Read[Project] item_handoff(target: String) -> Vec<Block>, for Reviewer = at target |project| items::handoff(project, &target);
    Read[Project] item_trace(target: String) -> Vec<Traced>, for Reviewer = at target |project| items::trace(project, &target);
    Read[Project] task_order(target: String) -> Vec<Turn>, for Reviewer = at target |project| items::order_of_tasks(project, &target);
    Read[Project] item_at(path: String) -> Option<Item>, for Reviewer = at path |project| items::at(project, &path);
    /// It is null unless just one item has that ID.
    Read[Project] item_named(id: String) -> Option<Item>, for Reviewer = at id |project| items::find(project, &id).ok();
    Write start_item(target: String) -> ItemMoved, for Lead = at target |project| items::start(project, &target, Save);
    Write send_item_back(target: String, note: String) -> ItemMoved, for Reviewer =
        at target |project| items::send_back(project, &target, &note, Save);
    Write tick_item(target: String, request: TickRequest) -> ItemMoved, for Lead =
        at target |project| items::tick(project, &target, &request, Save);
    Write edit_item(target: String, edit: ItemEdit) -> ItemMoved, for Lead = at target |project| items::edit(project, &target, &edit, Save);
    Write reorder_item(target: String, place: CardPlace) -> ItemMoved, for Lead =
        |project| items::reorder(project, &target, &place, Save);
    Write cancel_item(target: String, reason: String, fence: Option<u32>) -> ItemMoved, for Lead =
        at target |project| items::cancel(project, &target, &reason, fence, Save);
    Write reopen_item(target: String, reason: String) -> ItemMoved, for Lead = at target |project| items::reopen(project, &target, &reason, Save);
    Write judge_item(target: String, judgement: Judgement) -> ItemMoved, for Reviewer =
        at target |project| items::judge(project, &target, &judgement, Save);
    Write comment_on_item(target: String, text: String) -> ItemMoved, for Reviewer =
        at target |project| items::comment(project, &target, &text, Save);
    Sign sign_item_off(target: String, seen: Option<String>) -> Recorded, for Reviewer = at target |project, signer|
        items::sign_off(project, &target, &None, seen.as_deref(), signer, Save);

    Read[Project] preview_item_close(target: String) -> ItemClosePreview, for Reviewer =
        at target |project| items::preview_close(project, &target);
    Write close_item(target: String, request: ItemCloseRequest) -> ItemMoved, for Lead =
        at target |project| items::close(project, &target, &request, Save).map_err(Error::from);
}
