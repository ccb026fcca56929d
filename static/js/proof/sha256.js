// SHA-256 (FIPS 180-4) and its HMAC. The browser's own exists only on HTTPS and localhost.
const hashing = (() => {
  const BLOCK_BYTES = 64;
  const primes = [];
  for (let number = 2; primes.length < 64; number++) if (primes.every((prime) => number % prime)) primes.push(number);

  // The first 32 bits after the point of a root, in whole numbers so that no browser rounds differently.
  function rootBits(prime, degree) {
    let root = 0n;
    for (let bit = 1n << 40n; bit; bit >>= 1n) if ((root | bit) ** degree <= BigInt(prime) << (32n * degree)) root |= bit;
    return Number(BigInt.asIntN(32, root));
  }
  const START = primes.slice(0, 8).map((prime) => rootBits(prime, 2n));
  const ROUNDS = primes.map((prime) => rootBits(prime, 3n));
  const turn = (word, bits) => (word >>> bits) | (word << (32 - bits));

  function compress(state, block) {
    const words = Array.from({ length: 16 }, (_, at) => block.getInt32(4 * at));
    for (let at = 16; at < 64; at++) {
      const [far, near] = [words[at - 15], words[at - 2]];
      const mixed = (turn(far, 7) ^ turn(far, 18) ^ (far >>> 3)) + (turn(near, 17) ^ turn(near, 19) ^ (near >>> 10));
      words[at] = (words[at - 16] + words[at - 7] + mixed) | 0;
    }
    let [a, b, c, d, e, f, g, h] = state;
    words.forEach((word, at) => {
      const first = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + ROUNDS[at] + word;
      const second = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
    });
    return [a, b, c, d, e, f, g, h].map((word, at) => (word + state[at]) | 0);
  }

  function plainSha256(bytes) {
    const padded = new Uint8Array(Math.ceil((bytes.length + 9) / BLOCK_BYTES) * BLOCK_BYTES);
    padded.set([...bytes, 0x80]);
    new DataView(padded.buffer).setUint32(padded.length - 4, bytes.length * 8);
    let state = START;
    for (let at = 0; at < padded.length; at += BLOCK_BYTES) state = compress(state, new DataView(padded.buffer, at));
    return Uint8Array.from(state.flatMap((word) => [word >>> 24, word >>> 16, word >>> 8, word]));
  }

  async function sha256(bytes) {
    return crypto.subtle ? new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)) : plainSha256(bytes);
  }

  // For a key of at most one block.
  async function hmac(key, bytes) {
    const keyed = (pad, tail) => Uint8Array.from([...Array.from({ length: BLOCK_BYTES }, (_, at) => key[at] ^ pad), ...tail]);
    return sha256(keyed(0x5c, await sha256(keyed(0x36, bytes))));
  }

  const utf8 = (text) => new TextEncoder().encode(text);
  const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return { hmac, utf8, hex, hashOf: async (...lines) => hex(await sha256(utf8(lines.join("\n")))) };
})();
