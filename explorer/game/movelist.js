// Lists of moves as people write them, with or without move numbers, and as programs print them.

import {
  EMPTY_BOARD,
  LIKE_A_CELL,
  PREPOSITION,
  quoted,
  Refusal,
  SHAPE_NAME,
  withoutMarks,
} from "./notation.js";

const MARKED_NUMBER = /\b(\d+)(?:\.+|\))/g;
const WORD = new RegExp(
  [
    String.raw`[a-z]+(?:${PREPOSITION})?\s+${LIKE_A_CELL}(?![^\s,;])`, // cone on b2, or pyramid e5
    String.raw`${SHAPE_NAME}(?:\s+[a-z][a-z]\b)?\s+[^\s,;]+`, // a shape, with something else than a cell
    String.raw`[^\s,;]+`,
  ].join("|"),
  "gi",
);
const ITEM = new RegExp(`"([^"]*)"|'([^']*)'|(${WORD.source})`, "gi");
const ONE_KIND = "write all the moves by name, or all as action indices";

/** A move in words, such as "cone on b2", counts as one word. So does a mistyped one, such as "cone e5". */
const wordsOf = (text) => text.match(WORD) ?? [];
const trimmed = (text) => text.replace(/[\s,;]+$/, "");

/** Drop the "1-0", "0-1" or "*" with which a log ends a game. */
const withoutResult = (text) => trimmed(text.replace(/(^|[\s,;.])(?:1-0|0-1|\*)\.?$/, "$1"));
const isNumber = (word) => /^\d+$/.test(word);
const hasName = (text) => /[a-z]\d/i.test(text);

/** The moves, with move numbers that count up from 1. */
function numbered(moves, movesPerNumber) {
  return moves.flatMap((move, turn) => (turn % movesPerNumber ? [move] : [turn / movesPerNumber + 1, move]));
}

/** Drop a last full stop, as in "0 21.", or a last move number that has no move, as in "1. Aa1 Bb2 2.". */
function withoutEnding(text) {
  const stripped = text.replace(/[.)]+$/, "");
  if (stripped === text) return text;
  if (stripped.trim() === "1") return "";
  const numbers = Array.from(text.matchAll(MARKED_NUMBER), (match) => Number(match[1]));
  const continuesTheNumbering = numbers[0] > 0 && [0, 1].includes(numbers.at(-1) - numbers.at(-2));
  return continuesTheNumbering ? stripped.replace(/\b\d+$/, "") : stripped;
}

/** The moves in a list such as "[Aa1, Bb2]", "[ 0 21]" or "['Aa1' 'Bb2']". It has no move numbers. */
function splitItems(typed) {
  const inside = typed.trim().slice(1, -1);
  if (/[[\]{}()]/.test(inside)) {
    const advice = "write each move by name or as an action index";
    throw new Refusal(`${quoted(typed)} has brackets inside its brackets; ${advice}`);
  }
  const found = Array.from(inside.matchAll(ITEM));
  const unquoted = found.map((match) => match[3] ?? "");
  if (unquoted.some(isNumber) && unquoted.some(hasName))
    throw new Refusal(`${quoted(typed)} mixes named moves with bare numbers; ${ONE_KIND}`);
  const items = found.map((match) => match[1] ?? match[2] ?? match[3]);
  return /^(?:1-0|0-1|\*)\.?$/.test(items.at(-1)) ? items.slice(0, -1) : items;
}

/** "2. Cc1 Dd1" and "1... Bb1" are parts of a game. */
function refuseLaterBeginning(typed) {
  const [, number, mark] = typed.match(/^[\s,;]*(\d+)(\.+(?!\d)|\))\s*\w/) ?? [];
  if (number && (Number(number) > 1 || mark.length > 1)) {
    throw new Refusal(
      `${quoted(number + mark)} is the number of a later move, but the board is empty; ` +
        "give the whole game in one list, or give the position from which these moves start",
    );
  }
}

/** A number that could be a move number or an action index is refused. */
function splitText(typed) {
  const text = withoutEnding(withoutResult(trimmed(withoutMarks(typed))));
  const [fraction] = text.match(/\b\d+\.\d+/) ?? [];
  if (fraction) {
    const advice = "write an action index without a decimal point, and put a space after a move number";
    throw new Refusal(`${quoted(fraction)} is not a move: ${advice}`);
  }
  const words = wordsOf(text.replace(MARKED_NUMBER, " "));
  if (words.length && !words.some(isNumber)) return words;

  // Some numbers are bare. Among named moves they are move numbers, and otherwise they are action indices.
  const hasNames = hasName(text);
  const moves = hasNames ? words.filter((word) => !isNumber(word)) : words;
  const written = String(wordsOf(text.replace(MARKED_NUMBER, "$1 ")));
  if ([moves, numbered(moves, 1), numbered(moves, 2)].some((form) => String(form) === written)) return moves;
  const mixture = hasNames ? "named moves with bare numbers" : "action indices with move numbers";
  throw new Refusal(
    `${quoted(typed)} mixes ${mixture} that do not count up from 1 before each move or each pair; ${ONE_KIND}`,
  );
}

/** The words that stand for moves, in a list that is played from this board. */
export function splitMoves(typed, board) {
  if (board === EMPTY_BOARD) refuseLaterBeginning(typed);
  return /^(?:\[.*\]|\{.*\})$/s.test(typed.trim()) ? splitItems(typed) : splitText(typed);
}
