import type { ComponentProps, ReactNode } from "react";
import type { ItemCard } from "../../backend";
import { Page } from "../../components/surfaces";
import { ItemTabs } from "../code/ItemTabs";
import { useConvention } from "../project/conventions";
import { idBeside, statusOf } from "../project/items";
import { ItemActions } from "./ItemActions";

interface Props {
  card: ItemCard;
  shown: ComponentProps<typeof ItemTabs>["shown"];
  title?: ReactNode;
  /** They stand between the tabs and the card's own actions. */
  actions?: ReactNode;
  children: ReactNode;
}

/** The frame of each of a card's tabs. */
export function CardPage({ card, shown, title = card.title, actions, children }: Props) {
  const about = useConvention(card);
  return (
    <Page
      above={[idBeside(card), about.title, statusOf(card, about), card.location?.name]
        .filter(Boolean)
        .join(" · ")}
      title={title}
      actions={
        <>
          <ItemTabs item={card.key} shown={shown} />
          {actions}
          <ItemActions card={card} />
        </>
      }
    >
      {children}
    </Page>
  );
}
