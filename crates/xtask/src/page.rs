//! The tracker as one file, and the same with what a static host adds.

use anyhow::{Result, ensure};
use base64::{Engine, engine::general_purpose::STANDARD};
use brotli::enc::BrotliEncoderParams;
use maud::{PreEscaped, html};
use morale_tracker::{Page, SCRIPT, STYLE, document};
use sha2::{Digest, Sha256};

use crate::{
    File, gzipped,
    module::{Module, Part},
    read, read_text,
};

const MOST_BYTES: usize = 3_000_000;
const SITE_FILES: [&str; 3] = ["manifest.webmanifest", "icon-192.png", "icon-512.png"];

struct Scripts {
    /// Brotli, in Z85.
    module: String,
    /// Gzip, in base64.
    unpacker: String,
    worker: String,
    host: String,
}

pub fn files() -> Result<Vec<File>> {
    let module = Module::build(Part::Page)?;
    let unpacker = Module::build(Part::Unpacker)?;
    let script = |name: &str| read_text(&format!("crates/wasm/page/{name}.js"));
    let scripts = Scripts {
        module: z85::encode(packed(&module.wasm)?),
        unpacker: STANDARD.encode(gzipped(&unpacker.wasm)?),
        worker: [module.script, unpacker.script, script("worker")?].concat(),
        host: [script("storage")?, script("tracker-worker")?, script("safekeeping")?, script("offline")?].concat(),
    };
    // Z85 has the characters of a tag, so one could come about by chance.
    let has_tag = ["<script", "</script"].iter().any(|tag| scripts.module.to_lowercase().contains(tag));
    ensure!(!has_tag, "the packed module happens to hold a script tag: change any of its code, and build it again");
    let file = page(&scripts, None);
    ensure!(file.len() <= MOST_BYTES, "morale.html has {} bytes, and may have {MOST_BYTES}", file.len());

    let mut files = site(&scripts)?;
    files.insert(0, ("morale.html".to_owned(), file));
    Ok(files)
}

fn packed(mut bytes: &[u8]) -> Result<Vec<u8>> {
    let mut packed = Vec::new();
    // The window holds the whole module, in which much code is like other code far away.
    let options = BrotliEncoderParams { quality: 11, lgwin: 24, ..BrotliEncoderParams::default() };
    brotli::BrotliCompress(&mut bytes, &mut packed, &options)?;
    Ok(packed)
}

fn site(scripts: &Scripts) -> Result<Vec<File>> {
    let mut files = vec![("index.html", page(scripts, Some(&read_text("crates/wasm/site/install.js")?)))];
    for name in SITE_FILES {
        files.push((name, read(&format!("crates/wasm/site/{name}"))?));
    }
    let build = digest(&files.iter().flat_map(|(_, bytes)| bytes.iter().copied()).collect::<Vec<_>>());
    let kept = serde_json::to_string(&[&["./"][..], &SITE_FILES].concat())?;
    let worker = read_text("crates/wasm/site/service-worker.js")?;
    files.push(("service-worker.js", format!("const BUILD = \"{build}\";\nconst FILES = {kept};\n\n{worker}").into()));
    Ok(files.into_iter().map(|(name, bytes)| (format!("site/{name}"), bytes)).collect())
}

/// `install` is the script of a page that has a host.
fn page(scripts: &Scripts, install: Option<&str>) -> Vec<u8> {
    let own = [&scripts.host, install.unwrap_or_default()].concat();
    // A file's nonce could not be secret, so the policy names each script by its digest.
    let [own_digest, script, style] =
        [own.as_str(), SCRIPT, STYLE].map(|text| digest(text.replace("\r\n", "\n").as_bytes()));
    let site = if install.is_some() { " 'self'" } else { "" };
    let manifest = if install.is_some() { "; manifest-src 'self'" } else { "" };
    let policy = format!(
        "default-src 'none'; script-src 'sha256-{own_digest}' 'sha256-{script}' 'wasm-unsafe-eval'; \
         style-src 'sha256-{style}'; worker-src blob:{site}; img-src data:{site}; form-action 'none'; \
         base-uri 'none'{manifest}"
    );
    let head = html! {
        meta http-equiv="Content-Security-Policy" content=(policy);
        meta name="generator" content={ "morale " (env!("CARGO_PKG_VERSION")) };
        @if install.is_some() {
            link rel="manifest" href="manifest.webmanifest";
            link rel="apple-touch-icon" href="icon-192.png";
        }
        script #module type="text/plain" { (PreEscaped(&scripts.module)) }
        script #unpacker type="text/plain" { (PreEscaped(&scripts.unpacker)) }
        script #worker type="text/plain" { (PreEscaped(&scripts.worker)) }
        script type="module" { (PreEscaped(own)) }
    };
    let opening = html! {
        p #opening .sheet.aside {
            "Opening morale… If this stays, open the file in a browser: a preview runs no JavaScript."
        }
    };
    document(&Page { title: "Opening".to_owned(), html: opening.into_string() }, "", head).into_bytes()
}

fn digest(bytes: &[u8]) -> String {
    STANDARD.encode(Sha256::digest(bytes))
}
