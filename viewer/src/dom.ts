/** Strings among the children become text nodes, so a name is never read as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = "",
  ...children: (Node | string)[]
) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

export function menu(name: string, choices: string[], chosen: number, onChange: () => void) {
  const select = element("select");
  select.name = name;
  for (const choice of choices) select.add(new Option(choice));
  select.selectedIndex = chosen;
  select.onchange = onChange;
  return select;
}

export function checkbox(checked: boolean, onChange: () => void) {
  return Object.assign(element("input"), { type: "checkbox", checked, onchange: onChange });
}

export function notes(lines: string[]) {
  return element("div", "notes", ...lines.map((line) => element("p", "", line)));
}

export function format(value: number | string | null): string {
  if (typeof value !== "number") return value ?? "–";
  return String(Number(value.toPrecision(6)));
}

/** Publishes the page's state as data- attributes of its body, where tests read it. */
export function report(state: Record<string, string | number | boolean>) {
  for (const [key, value] of Object.entries(state)) document.body.dataset[key] = String(value);
}
