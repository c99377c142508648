// Placing labelled nodes: links pull, nodes push, and no two labels overlap.

const ROUNDS = 220;
const LINK_LENGTH = 105;
const PUSH = 2600;
const GAP = 7;

/** A node has `x`, `y`, `width` and `height`; the first stays where it is. A link is a pair of nodes. */
export function settle(nodes, links, halfWidth) {
  for (let round = 0; round < ROUNDS; round++) {
    const heat = 1 - round / ROUNDS;
    for (const { ends, isMain } of links) {
      const [dx, dy, distance] = between(...ends);
      part(ends, dx, dy, ((LINK_LENGTH - distance) / distance) * (isMain ? 0.1 : 0.015) * heat);
    }
    nodes.forEach((one, index) => {
      for (const other of nodes.slice(index + 1)) {
        const [dx, dy, distance] = between(one, other);
        part([one, other], dx, dy, Math.min(0.5, (PUSH * heat) / distance ** 2.6));
        if (heat < 0.7) uncover(one, other);
      }
      const reach = Math.max(0, halfWidth - one.width / 2);
      one.x = index ? Math.min(reach, Math.max(-reach, one.x)) : 0;
      if (!index) one.y = 0;
    });
  }
}

function between(one, other) {
  const [dx, dy] = [other.x - one.x, other.y - one.y];
  return [dx, dy, Math.hypot(dx, dy) || 1];
}

function part([one, other], dx, dy, share) {
  one.x -= dx * share;
  one.y -= dy * share;
  other.x += dx * share;
  other.y += dy * share;
}

// Labels are far wider than high, so the shortest way apart is up and down.
function uncover(one, other) {
  const [dx, dy] = between(one, other);
  const overlap = (one.height + other.height) / 2 + GAP - Math.abs(dy);
  if (overlap > 0 && Math.abs(dx) < (one.width + other.width) / 2 + GAP)
    part([one, other], 0, Math.sign(dy) || 1, overlap / 2);
}
