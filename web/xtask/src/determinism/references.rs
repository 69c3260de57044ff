//! The committed references: `tests/replays/rules-N/`, one directory for each rules version.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};

use super::builds::Checker;
use crate::shell;

/// Marks a directory's rules as released, and lists its files as `sha256sum` does.
const SEAL: &str = "RELEASED";

/// Every replay of every rules version, once those that are released have been found unchanged.
pub fn all() -> Result<Vec<PathBuf>> {
    let mut replays = Vec::new();
    for directory in entries(&root())?.iter().filter(|path| path.is_dir()) {
        check_seal(directory)?;
        replays.extend(entries(directory)?);
    }
    replays.retain(|file| {
        file.extension()
            .is_some_and(|extension| extension == "moonspire")
    });
    ensure!(!replays.is_empty(), "{} holds no replays", root().display());
    Ok(replays)
}

pub fn refresh(checker: &Checker) -> Result<()> {
    let directory = present_rules(checker)?;
    refuse_if_sealed(&directory)?;
    // Made elsewhere first, so that a generator that fails leaves the old references standing.
    let draft = shell::target_dir().join("determinism-draft");
    let _ = fs::remove_dir_all(&draft);
    shell::run(checker.command().arg("generate").arg(&draft))?;
    let _ = fs::remove_dir_all(&directory);
    fs::create_dir_all(&directory)?;
    for file in entries(&draft)? {
        fs::copy(&file, directory.join(file.file_name().unwrap_or_default()))?;
    }
    println!("Refreshed {}", directory.display());
    Ok(())
}

pub fn freeze(checker: &Checker) -> Result<()> {
    let directory = present_rules(checker)?;
    fs::write(directory.join(SEAL), digests(&directory)?)?;
    println!("Froze {}", directory.display());
    Ok(())
}

fn root() -> PathBuf {
    shell::root().join("tests").join("replays")
}

fn present_rules(checker: &Checker) -> Result<PathBuf> {
    let version = shell::output(checker.command().arg("rules"))?;
    Ok(root().join(format!("rules-{version}")))
}

fn refuse_if_sealed(directory: &Path) -> Result<()> {
    ensure!(
        !directory.join(SEAL).exists(),
        "the rules of {} are released, so their references may never change; raise RULES_VERSION",
        directory.display()
    );
    Ok(())
}

fn check_seal(directory: &Path) -> Result<()> {
    let seal = directory.join(SEAL);
    ensure!(
        !seal.exists() || fs::read_to_string(&seal)? == digests(directory)?,
        "the rules of {} are released, but their references have changed; restore them",
        directory.display()
    );
    Ok(())
}

fn digests(directory: &Path) -> Result<String> {
    let mut lines = String::new();
    for file in entries(directory)? {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        if name != SEAL && !name.starts_with('.') {
            lines.extend(
                Sha256::digest(fs::read(&file)?)
                    .iter()
                    .map(|byte| format!("{byte:02x}")),
            );
            lines += &format!("  {name}\n");
        }
    }
    Ok(lines)
}

fn entries(directory: &Path) -> Result<Vec<PathBuf>> {
    let entries =
        fs::read_dir(directory).with_context(|| format!("cannot read {}", directory.display()))?;
    let mut paths = entries
        .map(|entry| Ok(entry?.path()))
        .collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn released_references_can_be_neither_refreshed_nor_changed() {
        let directory = std::env::temp_dir().join(format!("moonspire-seal-{}", std::process::id()));
        let duel = directory.join("duel.moonspire");
        fs::create_dir_all(&directory).unwrap();
        fs::write(&duel, "as released").unwrap();
        assert!(refuse_if_sealed(&directory).is_ok());

        fs::write(directory.join(SEAL), digests(&directory).unwrap()).unwrap();
        assert!(check_seal(&directory).is_ok() && refuse_if_sealed(&directory).is_err());
        fs::write(&duel, "edited").unwrap();
        assert!(check_seal(&directory).is_err());
        fs::remove_file(&duel).unwrap();
        assert!(check_seal(&directory).is_err());
        fs::remove_dir_all(directory).unwrap();
    }
}
