// Makes elements. A string only ever becomes a text node or an attribute, so markup in a memory shows as text.

function fill(element, classes, parts) {
  if (classes.length) element.setAttribute("class", classes.join(" "));
  const attributes = parts[0]?.constructor === Object ? parts.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === null || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value); // the CSP refuses a style attribute
    else element.setAttribute(name, value === true ? "" : value);
  }
  return show(element, parts);
}

/** `h("p.small", {title: "…"}, "text", child, [more])`. The attributes may be left out. */
export function h(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElement(tag), classes, parts);
}

export function svg(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, parts);
}

/** Replaces an element's children. It skips what `condition && child` leaves. */
export function show(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}
