// Reads the arrays that pack.rs writes.

async function inflate(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

function fromCodes(bytes, length, asSteps) {
  const numbers = new Float64Array(length);
  for (let index = 0, at = 0, last = 0; index < length; index++) {
    // Codes may pass 32 bits, so shifts will not do.
    const isNegative = (bytes[at] & 1) === 0;
    let code = bytes[at] & 127;
    for (let weight = 128; bytes[at++] >= 128; weight *= 128) code += (bytes[at] & 127) * weight;
    numbers[index] = code === 0 ? NaN : last + (isNegative ? -code : code - 1) / 2;
    if (asSteps && code !== 0) last = numbers[index];
  }
  return numbers;
}

function fromPlanes(planes, length, Floats) {
  const width = Floats.BYTES_PER_ELEMENT;
  const bytes = new Uint8Array(planes.length);
  for (let plane = 0; plane < width; plane++) {
    for (let index = 0; index < length; index++) bytes[index * width + plane] = planes[plane * length + index];
  }
  return new Float64Array(new Floats(bytes.buffer));
}

/** Replaces each packed array inside `data` with a Float64Array. */
export async function unpack(data) {
  if (data === null || typeof data !== "object" || Array.isArray(data)) return data;
  if (data.packed) {
    const bytes = await inflate(data.base64);
    const Floats = { f32: Float32Array, f64: Float64Array }[data.packed];
    return Floats ? fromPlanes(bytes, data.length, Floats) : fromCodes(bytes, data.length, data.packed === "steps");
  }
  const entries = Object.entries(data).map(async ([key, value]) => [key, await unpack(value)]);
  return Object.fromEntries(await Promise.all(entries));
}
