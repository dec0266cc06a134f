// Numbers for people.

const LONGEST = 15;

/** 1103, but 29,055, and 1.268e30 once it is too long to read. @param {bigint | number} number */
export function count(number) {
  const [, sign, digits] = /^(-?)(.*)$/.exec(BigInt(number).toString()) ?? [];
  if (digits.length > LONGEST) {
    return `${sign}${digits[0]}.${digits.slice(1, 4)}…e${digits.length - 1}`;
  }
  return sign + (digits.length < 5 ? digits : BigInt(digits).toLocaleString("en"));
}

/** @param {bigint | number} number @param {string} noun */
export const plural = (number, noun) =>
  `${count(number)} ${noun}${Number(number) === 1 ? "" : "s"}`;

/** In full while that is short. @param {number} power */
export const powerOfTwo = (power) => (power <= 13 ? `${2 ** power}` : `2^${power}`);

/** @param {string} text */
export const sentence = (text) =>
  text.replace(/^[a-z]+ /, (word) => word[0].toUpperCase() + word.slice(1));
