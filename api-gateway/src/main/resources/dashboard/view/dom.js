// Builds elements and brings them up to date. A string only ever becomes a text node or an attribute's value.

/** @typedef {Node | string | number | null | undefined | false | Children} Child */
/** @typedef {{ [index: number]: Child, length: number }} Children an array, which JSDoc cannot nest by name */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: Event) => unknown)>} Attributes */

/**
 * `key` tells `patch` which element this is among its siblings, and `--name` sets a custom property.
 *
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | null} [attributes]
 * @param {...Child} children
 */
export function h(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === null || value === undefined || value === false) continue;
    if (typeof value === "function") Object.assign(element, { [name]: value });
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name === "key" ? "data-key" : name, value === true ? "" : String(value));
  }
  for (const node of nodes(children)) element.append(node);
  return element;
}

/**
 * Makes an element's children like the given ones, and keeps the nodes that it can. So focus, selected text and open
 * details outlast a refresh.
 *
 * @param {Element} parent
 * @param {...Child} children
 */
export function patch(parent, ...children) {
  const wanted = nodes(children);
  const keys = new Set(wanted.map(keyOf));
  /** @type {Map<string, ChildNode>} */
  const kept = new Map();
  for (const old of [...parent.childNodes]) {
    const key = keyOf(old);
    if (key === null) continue;
    if (keys.has(key)) kept.set(key, old);
    else old.remove();
  }
  let next = parent.firstChild;
  for (const node of wanted) {
    const key = keyOf(node);
    const old = key === null ? (next && keyOf(next) === null ? next : null) : kept.get(key);
    if (key !== null) kept.delete(key);
    const placed = old?.nodeName === node.nodeName ? update(old, node) : node;
    if (placed === next) next = next.nextSibling;
    else parent.insertBefore(placed, next);
  }
  while (next) {
    const surplus = next;
    next = next.nextSibling;
    surplus.remove();
  }
}

/**
 * @param {Node} old
 * @param {Node} node
 */
function update(old, node) {
  if (old instanceof Element && node instanceof Element) {
    updateAttributes(old, node);
    patch(old, [...node.childNodes]);
  } else if (old.nodeValue !== node.nodeValue) {
    old.nodeValue = node.nodeValue;
  }
  return old;
}

/**
 * @param {Element} old
 * @param {Element} node
 */
function updateAttributes(old, node) {
  for (const name of new Set([...old.getAttributeNames(), ...node.getAttributeNames()])) {
    const value = node.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    // The Content-Security-Policy forbids the attribute, and allows the object.
    else if (name === "style" && old instanceof HTMLElement) old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  if (old instanceof HTMLElement && node instanceof HTMLElement) {
    old.onclick = node.onclick;
    old.onchange = node.onchange;
  }
}

/** @param {Node} node */
function keyOf(node) {
  return node instanceof Element ? node.getAttribute("data-key") : null;
}

/**
 * @param {Child[]} children
 * @returns {Node[]}
 */
function nodes(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return nodes(child);
    if (child === null || child === undefined || child === false || child === "") return [];
    return child instanceof Node ? child : document.createTextNode(String(child));
  });
}
