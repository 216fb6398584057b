import type { ReactNode } from "react";
import type { ItemLink } from "../../backend";
import { Link } from "../../components/routing/Link";
import { linkToItem } from "../files/links";
import { idBeside } from "../project/items";

/** An item in a panel's list, with whatever there is to say of it beside its name. */
export function ItemRow({ item, children }: { item: ItemLink; children?: ReactNode }) {
  return (
    <li className="item row wrap">
      <div className="grow roomy">
        <Link className="plain-link" {...linkToItem(item.key)}>
          {item.title}
        </Link>
        <small className="detail">{idBeside(item)}</small>
      </div>
      {children}
    </li>
  );
}
