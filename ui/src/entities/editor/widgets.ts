import { type EditorView, WidgetType } from "@codemirror/view";
import { client, read } from "../../backend";

/** A bullet, or the character that an entity stands for. */
export class Glyph extends WidgetType {
  constructor(
    readonly text: string,
    readonly className = "",
  ) {
    super();
  }

  eq({ text }: Glyph): boolean {
    return text === this.text;
  }

  toDOM(): HTMLElement {
    return Object.assign(document.createElement("span"), {
      textContent: this.text,
      className: this.className,
    });
  }
}

export class TickBox extends WidgetType {
  constructor(readonly isTicked: boolean) {
    super();
  }

  eq({ isTicked }: TickBox): boolean {
    return isTicked === this.isTicked;
  }

  toDOM(view: EditorView): HTMLElement {
    const box = Object.assign(document.createElement("input"), {
      type: "checkbox",
      checked: this.isTicked,
      className: "editor-box",
      ariaLabel: "Done",
      tabIndex: -1,
    });
    box.onclick = () => {
      const line = view.state.doc.lineAt(view.posAtDOM(box));
      const from = line.from + line.text.indexOf("[") + 1;
      view.dispatch({ changes: { from, to: from + 1, insert: this.isTicked ? " " : "x" } });
    };
    return box;
  }
}

export class Picture extends WidgetType {
  constructor(
    readonly path: string,
    readonly description: string,
  ) {
    super();
  }

  eq({ path }: Picture): boolean {
    return path === this.path;
  }

  toDOM(view: EditorView): HTMLElement {
    const image = Object.assign(new Image(), {
      alt: this.description || this.path,
      className: "editor-picture",
    });
    image.onload = () => view.requestMeasure();
    client.fetchQuery(read("image", this.path)).then(
      (address) => image.setAttribute("src", address),
      () => image.setAttribute("title", "This picture cannot be shown"),
    );
    return image;
  }
}
