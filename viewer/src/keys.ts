/**
 * Gives keys to the whole page, whatever has the focus. A text field keeps all of its own, and a menu keeps ↑ and ↓.
 * Keys go by their names, with "Shift+" in front of an arrow that has it.
 */
export function bindKeys(actions: Record<string, () => void>) {
  const actionFor = ({ key, target, altKey, ctrlKey, metaKey, shiftKey }: KeyboardEvent) => {
    const name = shiftKey && key.startsWith("Arrow") ? `Shift+${key}` : key;
    const owners = name === "ArrowUp" || name === "ArrowDown" ? "[type=search], select" : "[type=search]";
    const isOwned = target instanceof Element && target.matches(owners);
    return isOwned || altKey || ctrlKey || metaKey ? undefined : actions[name];
  };
  addEventListener("keydown", (event) => {
    const action = actionFor(event);
    if (action) event.preventDefault();
    action?.();
  });
  // Space clicks a button as it comes up.
  addEventListener("keyup", (event) => actionFor(event) && event.preventDefault());
}
