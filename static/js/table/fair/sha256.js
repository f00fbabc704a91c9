// SHA-256 (FIPS 180-4). The browser's own is withheld from pages on plain HTTP.

/** @type {number[]} */
const PRIMES = [];
for (let number = 2; PRIMES.length < 64; number++)
  if (PRIMES.every((prime) => number % prime)) PRIMES.push(number);

/** @param {number} root */
const fractionBits = (root) => (root % 1) * 2 ** 32;
const START = Uint32Array.from(PRIMES.slice(0, 8), (prime) => fractionBits(Math.sqrt(prime)));
const ROUNDS = Uint32Array.from(PRIMES, (prime) => fractionBits(Math.cbrt(prime)));

/** @type {(word: number, bits: number) => number} */
const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** @param {string} text */
function padded(text) {
  const bytes = new TextEncoder().encode(text);
  const blocks = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  blocks.set(bytes);
  blocks[bytes.length] = 0x80;
  const message = new DataView(blocks.buffer);
  message.setBigUint64(blocks.length - 8, BigInt(bytes.length * 8));
  return message;
}

/**
 * @param {DataView} message
 * @param {number} offset Of a block.
 */
function schedule(message, offset) {
  const words = new Uint32Array(64);
  for (let i = 0; i < 16; i++) words[i] = message.getUint32(offset + 4 * i);
  for (let i = 16; i < 64; i++) {
    const [early, late] = [words[i - 15], words[i - 2]];
    const mixedEarly = rotate(early, 7) ^ rotate(early, 18) ^ (early >>> 3);
    const mixedLate = rotate(late, 17) ^ rotate(late, 19) ^ (late >>> 10);
    words[i] = words[i - 16] + mixedEarly + words[i - 7] + mixedLate;
  }
  return words;
}

/**
 * @param {string} text
 * @returns {string} In hex.
 */
export function sha256(text) {
  const message = padded(text);
  const hash = START.slice();
  for (let offset = 0; offset < message.byteLength; offset += 64) {
    let [a, b, c, d, e, f, g, h] = hash;
    for (const [i, word] of schedule(message, offset).entries()) {
      const choice = (e & f) ^ (~e & g);
      const majority = (a & b) ^ (a & c) ^ (b & c);
      const first = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + choice + ROUNDS[i] + word;
      const second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + majority;
      [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
    }
    for (const [i, word] of [a, b, c, d, e, f, g, h].entries()) hash[i] += word;
  }
  return Array.from(hash, (word) => word.toString(16).padStart(8, "0")).join("");
}
