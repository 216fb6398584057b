import { commands, type ItemCard } from "../../backend";
import { InPlace } from "../../components/InPlace";
import { isEditable } from "../project/items";
import { useWriting } from "../writing/Writing";

/** A click on it corrects it. */
export function CardTitle({ card }: { card: ItemCard }) {
  const { writeNow, showSaved } = useWriting();
  const rename = (title: string) =>
    writeNow(async () => showSaved(await commands.editItem(card.key, { title }), "The title is changed"));
  if (!isEditable(card)) return card.title;
  return (
    <InPlace label="Change the title" value={card.title} onChange={rename}>
      {card.title}
    </InPlace>
  );
}
