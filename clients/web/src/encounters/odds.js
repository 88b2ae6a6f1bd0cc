/** Odds such as "1 in 6", which the server keeps as dice and the least total that hits. */

// Games speak of so many in 6, 8, 10 or 12, but of a number to reach on a d20.
const MOST_SIDES = 12;

/**
 * The sides of a lone die whose odds are given as so many in so many.
 * @param {string} [dice]
 */
export function smallDie(dice = "") {
  const sides = Number(/^1d(\d+)$/.exec(dice)?.[1]);
  return sides <= MOST_SIDES ? sides : undefined;
}

/**
 * Turns the least total that hits into the number of faces that do, and back again.
 * @param {number} number
 * @param {number} sides
 */
export function fromTheTop(number, sides) {
  return sides - number + 1;
}
