// ../assemble makes binary.js: the WebAssembly module, gzipped and in base64.
declare const binary: string;
export default binary;
