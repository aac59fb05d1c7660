// XNNPACK, as TensorFlow.js builds it for WebAssembly SIMD. Only its product of matrices is used.

const [BYTES, PAGE] = [4, 65_536];
// It knows each array by a number.
const [ROWS, WEIGHTS, BIASES, RESULT, SHAPES] = [1, 2, 3, 4, 5];

/**
 * The function that `_web/simd.py` asks for. Its arguments are Python's arrays.
 * @param {Response} program
 */
export async function loadMultiplier(program) {
  const fail = () => {
    throw new Error("XNNPACK stopped.");
  };
  const { instance } = await WebAssembly.instantiateStreaming(program, {
    env: {
      abort: fail,
      emscripten_get_heap_max: () => 2 ** 30,
      /** @param {number} to @param {number} from @param {number} size */
      emscripten_memcpy_big(to, from, size) {
        new Uint8Array(library.memory.buffer).copyWithin(to, from, from + size);
      },
      /** @param {number} size */
      emscripten_resize_heap: (size) =>
        library.memory.grow(Math.ceil((size - library.memory.buffer.byteLength) / PAGE)),
    },
    wasi_snapshot_preview1: { fd_close: fail, fd_seek: fail, fd_write: fail },
  });
  /** @type {any} */
  const library = instance.exports;
  library.__wasm_call_ctors();
  library.init();

  /** Its address. @param {number} name @param {number} size @param {ArrayLike<number>} content */
  function put(name, size, content = []) {
    const address = library.malloc(size * BYTES);
    library.register_tensor(name, size, address);
    const Numbers = name === SHAPES ? Int32Array : Float32Array;
    new Numbers(library.memory.buffer, address, size).set(content);
    return address;
  }

  return (/** @type {any[]} */ ...arrays) => {
    const [rows, layer, result] = arrays.map((array) => array.getBuffer("f32"));
    const [[count, inputs], [, outputs]] = [rows.shape, result.shape];
    const given = [
      put(ROWS, count * inputs, rows.data),
      put(WEIGHTS, inputs * outputs, layer.data.subarray(0, -outputs)),
      put(BIASES, outputs, layer.data.subarray(-outputs)),
    ];
    const product = put(RESULT, count * outputs);
    const shapes = put(SHAPES, 6, [1, count, inputs, 1, inputs, outputs]);
    const factors = [ROWS, shapes, 3, WEIGHTS, shapes + 3 * BYTES, 3];
    // The zeros say that nothing is transposed, and that there is no activation.
    library._FusedMatMul(...factors, 0, 0, 0, BIASES, 0, 0, RESULT);
    result.data.set(new Float32Array(library.memory.buffer, product, count * outputs));
    for (const name of [ROWS, WEIGHTS, BIASES, RESULT, SHAPES]) library.dispose_data(name);
    for (const address of [...given, product, shapes]) library.free(address);
    for (const buffer of [rows, layer, result]) buffer.release();
  };
}
