//! A small module that unpacks the tracker's. Browsers unpack only gzip for a script, and Brotli makes the page a
//! fifth smaller.

use wasm_bindgen::{JsError, prelude::wasm_bindgen};

/// `text` is in Z85, which is a sixteenth shorter than base64.
#[wasm_bindgen]
pub fn unpack(text: &[u8]) -> Result<Vec<u8>, JsError> {
    let packed = z85::decode(text)?;
    let mut module = Vec::with_capacity(4 * packed.len());
    brotli_decompressor::BrotliDecompress(&mut packed.as_slice(), &mut module)?;
    Ok(module)
}
