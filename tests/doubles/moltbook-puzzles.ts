const SMALL = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
  sixteen seventeen eighteen nineteen`.split(/\s+/);
const TENS = ["twenty", "thirty", "forty", "fifty"];

type Operation = { sign: string; rest: (b: string) => string; of: (a: number, b: number) => number };

const OPERATIONS: Operation[] = [
  { sign: "gains", rest: (b) => `and gains ${b}, what is the total`, of: (a, b) => a + b },
  { sign: "loses", rest: (b) => `but loses ${b}, what is left`, of: (a, b) => a - b },
  { sign: "times", rest: (b) => `and does so ${b} times, how much in all`, of: (a, b) => a * b },
  { sign: "among", rest: (b) => `shared among ${b} claws, how much for each`, of: (a, b) => a / b },
];

function inWords(number: number): string {
  const units = number % 10 > 0 ? ` ${SMALL[number % 10]}` : "";
  return SMALL[number] ?? `${TENS[Math.floor(number / 10) - 2]}${units}`;
}

function garble(text: string, seed: number): string {
  const letters = [...text].map((letter, index) => {
    const cased = index % 2 === 0 ? letter : letter.toUpperCase();
    const noise = ["]", "^", "/", "-", "~", letter, " "][(index * 7 + seed) % 23] ?? "";
    return cased + noise;
  });
  return letters.join("");
}

/** The same serial number always gives the same puzzle. */
export function makePuzzle(serial: number): { text: string; answer: string } {
  const { rest, of } = OPERATIONS[serial % OPERATIONS.length] as Operation;
  const a = 10 + ((serial * 17 + 8) % 49);
  const b = 2 + ((serial * 5) % 7);
  const text = garble(`the lobster pulls with ${inWords(a)} newtons um ${rest(inWords(b))}?`, serial);
  return { text, answer: of(a, b).toFixed(2) };
}

/** Letters only, and none twice in a row, which undoes every kind of garbling. */
function squeeze(text: string): string {
  return text
    .toLowerCase()
    .replace(/[^a-z]/g, "")
    .replace(/(.)\1+/g, "$1");
}

const NUMBERS = new Map(Array.from({ length: 60 }, (_, number) => [squeeze(inWords(number)), number]));
const ANY_NUMBER = new RegExp([...NUMBERS.keys()].sort((a, b) => b.length - a.length).join("|"), "g");

/** Works out one of the double's puzzles, or the practice puzzle, from its text alone. */
export function solveChallenge(text: string): number {
  const letters = squeeze(text);
  const [a, b] = (letters.match(ANY_NUMBER) ?? []).map((word) => NUMBERS.get(word));
  const operation = OPERATIONS.find(({ sign }) => letters.includes(sign));
  if (a === undefined || b === undefined || !operation) throw new Error(`Not a puzzle: ${text}`);
  return operation.of(a, b);
}
