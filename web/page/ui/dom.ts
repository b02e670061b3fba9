export function element(id: string): HTMLElement;
export function element<T extends HTMLElement>(id: string, type: new () => T): T;
export function element(id: string, type: new () => HTMLElement = HTMLElement): HTMLElement {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

/** Strings become text, and never markup. */
export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** The children of a `<dl>`. */
export function terms(pairs: [string, string][]): HTMLElement[] {
  return pairs.flatMap(([term, value]) => [make("dt", "", term), make("dd", "", value)]);
}

export function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

export function enable(id: string, isEnabled: boolean): void {
  element(id, HTMLButtonElement).disabled = !isEnabled;
}

/** Changes the picture and the label of a button that has an icon. */
export function relabel(button: HTMLElement, icon: string, label: string): void {
  if (button.ariaLabel === label) return;
  const use = button.querySelector("use");
  use?.setAttribute("href", use.href.baseVal.replace(/#.*/, `#${icon}`));
  button.title = button.title.replace(button.ariaLabel ?? "", label);
  button.ariaLabel = label;
}

export function isTyping(event: Event): boolean {
  return event.target instanceof Element && event.target.matches("textarea, input:not([type])");
}

export function context(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const found = canvas.getContext("2d");
  if (!found) throw new Error("this browser gives the page no canvas");
  return found;
}
