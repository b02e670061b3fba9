//! Finds the peers' programs, and builds those that are missing.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::Result;
use crate::process::output;

const LIFELIB: &str = "python-lifelib==2.5.6";
const LIFELIB_TIMER: &str = include_str!("lifelib_timer.cpp");
const GOL_ENGINES: &str = "=0.2.0";

/// The folder that holds the peers and the input files.
pub struct Peers(PathBuf);

impl Peers {
    pub fn new() -> Result<Self> {
        let default = || Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("peers");
        let folder = env::var_os("LIFEPLANE_PEERS").map_or_else(default, PathBuf::from);
        fs::create_dir_all(&folder)?;
        Ok(Self(folder.canonicalize()?))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    /// The `lifeplane` program of a commit of this repository.
    pub fn lifeplane_at(&self, commit: &str) -> Result<PathBuf> {
        let git = |arguments: &[&str]| {
            let repository = env!("CARGO_MANIFEST_DIR");
            output(Command::new("git").args(["-C", repository]).args(arguments))
        };
        let hash = git(&["rev-parse", "--verify", &format!("{commit}^{{commit}}")])?;
        let program = self.path(&format!("lifeplane-{}", hash.trim()));
        if program.exists() {
            return Ok(program);
        }
        eprintln!("building {commit} in {}", self.0.display());
        let (archive, target) = (self.path("earlier.tar"), self.path("earlier-target"));
        let source = self.path(&format!("source-{}", hash.trim()));
        git(&["archive", "-o", &archive.to_string_lossy(), hash.trim()])?;
        fs::create_dir_all(&source)?;
        // Cargo goes by the files' times, so they must be newer than the last commit's build.
        output(
            Command::new("tar")
                .arg("-xmf")
                .arg(&archive)
                .current_dir(&source),
        )?;
        let mut build = Command::new(env!("CARGO"));
        build.args(["build", "--release", "--bin", "lifeplane", "--target-dir"]);
        output(build.arg(&target).current_dir(&source))?;
        fs::copy(target.join("release/lifeplane"), &program)?;
        fs::remove_dir_all(source)?;
        fs::remove_file(archive)?;
        Ok(program)
    }

    /// Our timer around lifelib's engines, compiled for this very processor.
    pub fn lifelib(&self) -> Result<PathBuf> {
        let (timer, source) = (self.path("lifelib-timer"), self.path("lifelib-timer.cpp"));
        if timer.exists() && fs::read_to_string(&source).is_ok_and(|text| text == LIFELIB_TIMER) {
            return Ok(timer);
        }
        eprintln!("installing {LIFELIB} in {}", self.0.display());
        let venv = self.path("lifelib");
        let python = || Command::new(venv.join("bin/python"));
        output(Command::new("python3").args(["-m", "venv"]).arg(&venv))?;
        output(python().args(["-m", "pip", "install", LIFELIB]))?;
        // Loading a rule generates the headers that hold its assembly.
        let script = "import lifelib; lifelib.load_rules('b3s23'); print(lifelib.__path__[0])";
        let printed = output(python().args(["-c", script]))?;
        let headers = printed.lines().last().ok_or("lifelib has no path")?;
        fs::write(&source, LIFELIB_TIMER)?;
        let flags = ["-std=c++14", "-O3", "-march=native", "-I", headers, "-o"];
        output(Command::new("g++").args(flags).args([&timer, &source]))?;
        Ok(timer)
    }

    /// The program of gol_engines, compiled for this very processor.
    ///
    /// As published it rounds its own time to a tenth of a second. The copy built here prints six
    /// decimals, and differs in nothing else.
    pub fn gol_engines(&self) -> Result<PathBuf> {
        let root = self.path("gol-engines");
        let program = root.join("bin/gol_engines_cli");
        if program.exists() {
            return Ok(program);
        }
        eprintln!("installing gol_engines in {}", self.0.display());
        let source = self.path("gol-engines-source");
        if source.exists() {
            fs::remove_dir_all(&source)?;
        }
        let published = self.fetch_gol_engines()?;
        output(Command::new("cp").arg("-R").args([&published, &source]))?;
        replace_in(
            &source.join("src/bin/gol_engines_cli/update.rs"),
            "{:.1}",
            "{:.6}",
        )?;
        output(
            Command::new(env!("CARGO"))
                .args([
                    "install",
                    "--features",
                    "cli_deps",
                    "--bin",
                    "gol_engines_cli",
                ])
                .args([Path::new("--path"), &source, Path::new("--root"), &root])
                .env("CARGO_TARGET_DIR", source.join("target"))
                .env("CARGO_PROFILE_RELEASE_DEBUG", "0")
                // Cargo caps the lints of a published crate, but not those of a copy.
                .env("RUSTFLAGS", "-C target-cpu=native --cap-lints allow"),
        )?;
        fs::remove_dir_all(source)?;
        Ok(program)
    }

    /// Has Cargo download the crate, as the dependency of an empty one, and gives its folder.
    fn fetch_gol_engines(&self) -> Result<PathBuf> {
        let manifest = self.path("fetch/Cargo.toml");
        fs::create_dir_all(self.path("fetch/src"))?;
        fs::write(self.path("fetch/src/lib.rs"), "")?;
        let package = "[workspace]\n[package]\nname = 'fetch'\nedition = '2024'\n[dependencies]";
        fs::write(
            &manifest,
            format!("{package}\ngol_engines = '{GOL_ENGINES}'\n"),
        )?;
        let query = ["metadata", "--format-version", "1", "--manifest-path"];
        let json = output(Command::new(env!("CARGO")).args(query).arg(manifest))?;
        let metadata: serde_json::Value = serde_json::from_str(&json)?;
        let mut packages = metadata["packages"].as_array().into_iter().flatten();
        let folder = packages
            .find(|package| package["name"] == "gol_engines")
            .and_then(|package| Path::new(package["manifest_path"].as_str()?).parent());
        Ok(folder.ok_or("Cargo did not fetch gol_engines")?.to_owned())
    }
}

fn replace_in(file: &Path, old: &str, new: &str) -> Result<()> {
    let text = fs::read_to_string(file)?;
    if !text.contains(old) {
        return Err(format!("{} holds no `{old}`", file.display()).into());
    }
    Ok(fs::write(file, text.replace(old, new))?)
}
