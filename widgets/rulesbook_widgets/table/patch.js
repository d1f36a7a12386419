// Applies the changes that Python's `nodes.changes` works out.

const SVG = "http://www.w3.org/2000/svg";

/** @typedef {{ key: string, tag?: string, attributes?: Record<string, string>, html?: string,
 *    children?: (string | Change)[] }} Change */

/** @type {WeakMap<Node, string>} */
const keys = new WeakMap();

/**
 * @param {Element} element
 * @param {Record<string, string>} attributes
 */
function setAttributes(element, attributes) {
  for (const name of element.getAttributeNames()) {
    if (!(name in attributes) && name !== "open") element.removeAttribute(name);
  }
  for (const [name, value] of Object.entries(attributes)) {
    if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
  if (element instanceof HTMLInputElement && element !== document.activeElement) element.value = attributes.value ?? "";
}

/**
 * Elements keep their identity by key, so a piece glides and a button keeps the focus.
 * @param {Element} parent
 * @param {(string | Change)[]} children
 */
export function setChildren(parent, children) {
  const old = new Map([...parent.children].map((child) => [keys.get(child), child]));
  const wanted = children.flatMap((child) => {
    if (typeof child === "string") return old.get(child) ?? [];
    const isSvg = child.tag === "svg" || parent instanceof SVGElement;
    const made = child.tag && (isSvg ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag));
    const element = made || old.get(child.key);
    if (!element) return [];
    keys.set(element, child.key);
    if (child.attributes) setAttributes(element, child.attributes);
    if (child.html !== undefined) element.innerHTML = child.html;
    if (child.children) setChildren(element, child.children);
    return element;
  });
  const kept = /** @type {Set<Node>} */ (new Set(wanted));
  for (const child of [...parent.childNodes]) if (!kept.has(child)) child.remove();
  wanted.forEach((child, place) => {
    if (parent.children[place] !== child) parent.insertBefore(child, parent.children[place] ?? null);
  });
}
