// Fits a game's geometry, which is in card units, into the pixels at hand.

const WIDEST_CARD = 116;
const WIDEST_COMPACT_CARD = 72;
const SHAPE = 1.4;
const MARGIN = 6;
const TIGHTEST_SQUEEZE = 0.52;

const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
const extent = (slots, axis) => Math.max(...slots.map((slot) => slot[axis])) + 1;

/** The card size, and the corner and scale of each slot. */
export function layOut(slots, width, height) {
  const room = { width: width - 2 * MARGIN, height: height - 2 * MARGIN };
  const hasPiles = slots.some((slot) => slot.kind === "pile");
  const isLow = height < 480 && width > 1.3 * height;
  const plan = (hasPiles ? (isLow ? pilesBetween : pilesBelow) : fixedPlaces)(slots, room);
  const corners = new Map(
    slots.map((slot) => {
      const { x, y, scale = 1 } = plan.cornerOf(slot);
      return [slot, { x: Math.round(x + width / 2), y: Math.round(y + MARGIN), scale }];
    }),
  );
  return { card: plan.card, corners, compact: plan.card.width <= WIDEST_COMPACT_CARD, floor: height - MARGIN };
}

function cardOf(widest, shape = SHAPE) {
  const width = Math.floor(clamp(widest, 20, WIDEST_CARD));
  return { width, height: Math.round(width * shape) };
}

/** The left edge of a column, from the middle of the table. */
function columns(count, card, room, widestPitch) {
  const pitch = Math.min(card.width * widestPitch, (room.width - card.width) / (count - 1));
  return (x) => (x - (count - 1) / 2) * pitch - card.width / 2;
}

function pilesBelow(slots, room) {
  const count = extent(slots, "x");
  const card = cardOf(Math.min(room.width / (count * 1.06), room.height / 6.4));
  const left = columns(count, card, room, 1.22);
  return { card, cornerOf: ({ x, y }) => ({ x: left(x), y: y * card.height * 1.14 }) };
}

/** On a low screen the piles need all the height, so the stock and the foundations move to the sides. */
function pilesBetween(slots, room) {
  const count = extent(slots, "x") + 2.5;
  const foundations = slots.filter((slot) => slot.kind === "foundation");
  const card = cardOf(Math.min(room.width / (count * 1.06), room.height / (foundations.length * SHAPE * 1.04)));
  const left = columns(count, card, room, 1.22);
  const cornerOf = (slot) => {
    if (slot.kind === "pile") return { x: left(slot.x + 1.25), y: 0 };
    const row = foundations.indexOf(slot);
    return row < 0 ? { x: left(0), y: 0 } : { x: left(count - 1), y: row * card.height * 1.05 };
  };
  return { card, cornerOf };
}

/** On a narrow screen the spare height goes to taller cards, looser rows and a larger stock and waste. */
function fixedPlaces(slots, room) {
  const [count, rows] = [extent(slots, "x"), extent(slots, "y")];
  const widest = Math.min(room.width / (count * 1.05), room.height / (rows * SHAPE * 1.03), WIDEST_CARD);
  const spare = clamp((room.height / (rows * SHAPE * widest) - 1.15) / 0.9, 0, 1);
  const card = cardOf(widest, SHAPE + 0.25 * spare);
  const [rowHeight, zoom] = [card.height * (1 + 0.25 * spare), 1 + spare];
  const left = columns(count, card, room, 1.08);
  const top = (room.height - (rows - 1) * rowHeight - zoom * card.height) / 2;
  const middle = (count - 1) / 2;
  const cornerOf = ({ kind, x, y }) =>
    kind === "tableau"
      ? { x: left(x), y: top + y * rowHeight }
      : {
          x: left(middle + (x - middle) * zoom * 0.75),
          y: top + y * rowHeight + (spare * card.height) / 2,
          scale: zoom,
        };
  return { card, cornerOf };
}

/** Where each card of a slot lies. A long pile closes up, and past a point runs on below the table, which scrolls. */
export function spotsIn(layout, slot, cards) {
  const corner = layout.corners.get(slot);
  if (slot.kind !== "pile") return cards.map(() => corner);
  const { width, height } = layout.card;
  // An index needs `indexStep`. A finger likes more.
  const [indexStep, upStep, downStep] = (layout.compact ? [0.47, 0.64, 0.16] : [0.32, 0.35, 0.13]).map(
    (step) => step * width,
  );
  const steps = (up, down) => cards.slice(0, -1).map((card) => (card ? up : down));
  const length = (up, down) => steps(up, down).reduce((sum, step) => sum + step, 0);
  const room = layout.floor - corner.y - height;
  const down = length(upStep, downStep) > room ? downStep / 2 : downStep;
  const up = clamp((room - length(0, down)) / (length(1, 0) || 1), indexStep * TIGHTEST_SQUEEZE, upStep);
  const squeeze = Math.min(1, up / indexStep);
  let y = corner.y;
  return [0, ...steps(up, down)]
    .slice(0, cards.length)
    .map((step, depth) => ({ ...corner, y: Math.round((y += step)), squeeze: depth < cards.length - 1 ? squeeze : 1 }));
}
