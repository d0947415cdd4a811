export type Child = Node | string;

/** Strings among the children become text nodes, so a name is never read as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, className = "", ...children: Child[]) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

export function menu(name: string, choices: string[], chosen: number, onChange: (chosen: number) => void) {
  const select = Object.assign(element("select"), { name });
  for (const choice of choices) select.add(new Option(choice));
  select.selectedIndex = chosen;
  select.onchange = () => onChange(select.selectedIndex);
  return select;
}

export function button(className: string, onClick: () => void, ...children: Child[]) {
  return Object.assign(element("button", className, ...children), { onclick: onClick });
}

/** A button and not a checkbox, so that Enter works it and Space is free to play. */
export class Toggle {
  readonly node: HTMLButtonElement;

  constructor(label: string, on: boolean, onChange: () => void) {
    const flip = () => {
      this.node.setAttribute("aria-pressed", String(!this.on));
      onChange();
    };
    this.node = button("toggle", flip, label);
    this.node.setAttribute("aria-pressed", String(on));
  }

  get on(): boolean {
    return this.node.getAttribute("aria-pressed") === "true";
  }
}

/** A line of that colour, for a legend. */
export function swatch(colour: string, dashed = false) {
  const line = element("i", "swatch");
  line.style.borderTop = `3px ${dashed ? "dotted" : "solid"} ${colour}`;
  return line;
}

/** Names beside their values. */
export function facts(pairs: [Child, Child][]) {
  return element("dl", "", ...pairs.flatMap(([name, value]) => [element("dt", "", name), element("dd", "", value)]));
}

export function paragraphs(className: string, lines: string[]) {
  return element("div", className, ...lines.filter(Boolean).map((line) => element("p", "", line)));
}

/** Publishes the page's state as data- attributes of its body, where tests read it. */
export function report(state: Record<string, string | number | boolean>) {
  for (const [key, value] of Object.entries(state)) document.body.dataset[key] = String(value);
}
