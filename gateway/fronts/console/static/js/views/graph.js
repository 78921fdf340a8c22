// People on a ring around the user, with an arrow for each relationship.

import { svg } from "../dom.js";
import { t } from "../text/language.js";

const RADIUS = 22;
const RING = { x: 185, y: 150 };
const BEND = 34; // between the arrows of one pair
const LONGEST_LABEL = 14;
export const MOST_DRAWN = 14;

const clipped = (text) => ([...text].length > LONGEST_LABEL ? `${[...text].slice(0, LONGEST_LABEL - 1).join("")}…` : text);

/** Those who are related to each other come side by side, so that their arrow does not cross the middle. */
function ringOrder(relationships) {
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
  const ring = ringOrder(relationships);
  const place = (identity, index) => {
    const angle = (2 * Math.PI * index) / Math.max(ring.length, 3) - (5 * Math.PI) / 6;
    return [identity, { x: RING.x * Math.cos(angle), y: RING.y * Math.sin(angle) }];
  };
  return new Map([["me", { x: 0, y: 0 }], ...ring.map(place)]);
}

function toward(from, to, distance) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  return `${from.x + ((to.x - from.x) * distance) / length} ${from.y + ((to.y - from.y) * distance) / length}`;
}

function pressable(label, onclick) {
  const onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    onclick();
  };
  return { role: "button", tabindex: 0, "aria-label": label, onclick, onkeydown };
}

/** `centre` is a short word for the user, since arrows leave no room for a name there. */
export function graph(relationships, centre, nameOf, onPerson, onRelationship) {
  const places = layOut(relationships);
  const drawn = relationships.filter((each) => places.has(each.from_identity) && places.has(each.to_identity));
  const pairs = Map.groupBy(drawn, (each) => JSON.stringify([each.from_identity, each.to_identity].sort()));

  function arrow(relationship, index, ofPair) {
    const { from_identity, to_identity, relation_type, strength } = relationship;
    const [from, to] = [places.get(from_identity), places.get(to_identity)];
    const offset = (index - (ofPair.length - 1) / 2) * 2 * BEND * (from_identity < to_identity ? 1 : -1);
    const bend = offset / Math.hypot(to.x - from.x, to.y - from.y);
    const middle = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
    const pull = { x: middle.x - (to.y - from.y) * bend, y: middle.y + (to.x - from.x) * bend };
    const d = `M${toward(from, pull, RADIUS + 3)} Q${pull.x} ${pull.y} ${toward(to, pull, RADIUS + 10)}`;
    return svg(
      "g.link",
      pressable(`${nameOf(from_identity)} → ${nameOf(to_identity)}: ${relation_type}`, () => onRelationship(relationship)),
      svg("path", { d, "marker-end": "url(#arrow)", "--strength": strength }),
      svg("text.label", { x: (middle.x + pull.x) / 2, y: (middle.y + pull.y) / 2 }, clipped(relation_type)),
    );
  }

  function person([identity, { x, y }]) {
    const name = nameOf(identity);
    const initial = svg("text.initial", { x, y }, [...name][0].toUpperCase());
    const label = svg("text.label", { x, y: y + (y < 0 ? -1 : 1) * (RADIUS + 14) }, clipped(name));
    return svg(
      identity === "me" ? "g.good" : "g.other",
      pressable(name, () => onPerson(identity)),
      svg("circle", { cx: x, cy: y, r: RADIUS }),
      identity === "me" ? svg("text", centre) : [initial, label],
    );
  }

  const head = { id: "arrow", viewBox: "0 0 10 10", refX: 3, refY: 5, markerWidth: 10, markerHeight: 10 };
  const heights = [...places.values()].map(({ y }) => y);
  const [top, bottom] = [Math.min(...heights) - 50, Math.max(...heights) + 50];
  return svg(
    "svg.graph",
    { viewBox: `-240 ${top} 480 ${bottom - top}`, role: "group", "aria-label": t("Relationships") },
    svg("marker", { ...head, markerUnits: "userSpaceOnUse", orient: "auto" }, svg("path", { d: "M0 0l10 5-10 5z" })),
    [...pairs.values()].map((ofPair) => ofPair.map(arrow)),
    [...places].map(person),
  );
}
