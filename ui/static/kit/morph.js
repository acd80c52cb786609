// Changes elements in place, which keeps their focus, their scroll and their animations.

function keyOf(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const { dataset, localName } = node;
  // A form is the same form whatever it would send, since it holds what was typed.
  const value = localName === "form" ? "" : dataset.value;
  const key = [localName, node.getAttribute("name"), dataset.do, value];
  return node.getAttribute("id") ?? key.join();
}

export function morph(live, fresh) {
  const wanted = [...fresh.childNodes];
  const keys = new Set(wanted.map(keyOf));
  for (const node of [...live.childNodes]) {
    if (!keys.has(keyOf(node))) node.remove();
  }
  wanted.forEach((node, position) => {
    const key = keyOf(node);
    const old = [...live.childNodes].slice(position).find((other) => keyOf(other) === key);
    const here = live.childNodes[position] ?? null;
    if (!old || old !== here) live.insertBefore(old ?? node, here);
    if (old && !old.isEqualNode(node)) update(old, node);
  });
  while (live.childNodes.length > wanted.length) live.lastChild.remove();
}

function update(old, node) {
  if (old.nodeType === Node.TEXT_NODE) {
    old.data = node.data;
    return;
  }
  // Whether a dialog or a fold is open is the browser's to know.
  node.toggleAttribute("open", old.hasAttribute("open"));
  // What the server now proposes overrules an earlier choice by hand.
  if (node.hasAttribute("checked") && !old.hasAttribute("checked")) old.checked = true;
  for (const name of old.getAttributeNames()) {
    if (!node.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morph(old, node);
}
