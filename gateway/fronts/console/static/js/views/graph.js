// People in two columns beside the user, with an arrow for each relationship. Each has a row, so no label covers another.

import { svg } from "../dom.js";
import { listed } from "../text/formats.js";
import { t } from "../text/language.js";
import { relationshipLine } from "./directory.js";

const HALF_WIDTH = 200;
const COLUMN = 76; // from the middle
const ROW = 54;
const RADIUS = 14;
const OWN_RADIUS = 22;
const LABEL_LETTERS = 14;
export const MOST_DRAWN = 14;

/** A Chinese character is as wide as two letters, and a capital nearly so. */
function clipped(text) {
  let width = 0;
  const fitting = [...text].filter((letter) => (width += letter > "\u2e7f" ? 2 : /[A-Zmw]/.test(letter) ? 1.5 : 1) <= LABEL_LETTERS);
  return width > LABEL_LETTERS ? `${fitting.slice(0, -1).join("")}…` : text;
}

/** Those who are related to each other are neighbours, so that their arrow does not cross the middle. */
function inOrder(relationships) {
  const amongOthers = (each) => each.from_identity !== "me" && each.to_identity !== "me";
  const ends = (each) => [each.from_identity, each.to_identity];
  const strongest = relationships.toSorted((a, b) => b.strength - a.strength).flatMap(ends);
  const drawn = new Set([...new Set(strongest)].filter((identity) => identity !== "me").slice(0, MOST_DRAWN));
  const order = new Set();
  const visit = (identity) => {
    if (!drawn.has(identity) || order.has(identity)) return;
    order.add(identity);
    relationships.filter((each) => amongOthers(each) && ends(each).includes(identity)).flatMap(ends).forEach(visit);
  };
  drawn.forEach(visit);
  return [...order];
}

function layOut(relationships) {
  const others = inOrder(relationships);
  const right = others.splice(0, Math.ceil(others.length / 2));
  const column = (all, x) => all.map((identity, row) => [identity, { x, y: (row - (all.length - 1) / 2) * ROW }]);
  return new Map([["me", { x: 0, y: 0 }], ...column(right, COLUMN), ...column(others, -COLUMN)]);
}

/** It keeps to the space between the columns, where there is no text. */
function curve(from, to) {
  const edge = (place, other, gap) =>
    place.x ? place.x - Math.sign(place.x) * (RADIUS + gap) : Math.sign(other.x) * (OWN_RADIUS + gap);
  if (from.x === to.x && Math.abs(from.y - to.y) === ROW) {
    const down = Math.sign(to.y - from.y);
    return `M${from.x} ${from.y + down * RADIUS} V${to.y - down * (RADIUS + 6)}`;
  }
  const [start, end] = [edge(from, to, 0), edge(to, from, 6)];
  const pull = from.x === to.x ? start / 3 : (start + end) / 2;
  return `M${start} ${from.y} C${pull} ${from.y} ${pull} ${to.y} ${end} ${to.y}`;
}

function pressable(label, onclick) {
  const onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    onclick();
  };
  return { role: "button", tabindex: 0, "aria-label": label, onclick, onkeydown };
}

/** The first parameter is a directory. */
export function graph({ relationships, nameOf, describe }, onPerson, onRelationship) {
  const places = layOut(relationships);
  const drawn = relationships.filter((each) => places.has(each.from_identity) && places.has(each.to_identity));

  function arrow(relationship) {
    const d = curve(places.get(relationship.from_identity), places.get(relationship.to_identity));
    const line = relationshipLine(relationship, nameOf);
    return svg(
      "g.link",
      pressable(line, () => onRelationship(relationship)),
      svg("title", line),
      svg("path.reach", { d }),
      svg("path", { d, "marker-end": "url(#arrow)", "--strength": relationship.strength }),
    );
  }

  function person([identity, { x, y }]) {
    const name = nameOf(identity);
    const roles = listed(drawn.filter((each) => each.to_identity === identity).map((each) => each.relation_type)); // the arrow says whose
    const label = (look, text, down) =>
      svg(`text.label.${look}.${x < 0 ? "left" : "right"}`, { x: x + Math.sign(x) * (RADIUS + 6), y: y + down }, clipped(text));
    const words = [svg("text.initial", { x, y }, [...name][0].toUpperCase()), label("name", name, roles ? -9 : 0), roles && label("role", roles, 9)];
    return svg(
      identity === "me" ? "g.good" : "g.other",
      pressable(describe(identity), () => onPerson(identity)),
      svg("title", describe(identity)),
      svg("circle", { cx: x, cy: y, r: identity === "me" ? OWN_RADIUS : RADIUS }),
      identity === "me" ? svg("text", name) : words,
    );
  }

  const head = { id: "arrow", viewBox: "0 0 10 10", refX: 3, refY: 5, markerWidth: 8, markerHeight: 8 };
  const bottom = Math.max(...[...places.values()].map(({ y }) => y)) + ROW / 2;
  return svg(
    "svg.graph",
    { viewBox: `${-HALF_WIDTH} ${-bottom} ${2 * HALF_WIDTH} ${2 * bottom}`, role: "group", "aria-label": t("Relationships") },
    svg("marker", { ...head, markerUnits: "userSpaceOnUse", orient: "auto" }, svg("path", { d: "M0 0l10 5-10 5z" })),
    drawn.map(arrow),
    [...places].map(person),
  );
}
