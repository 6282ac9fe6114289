//! Keeping the outputs of a run apart from its inputs, and from each other.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use datapack_sandbox::{Error, Result};

use super::{OutputFile, OutputFormat, Replaced, Target, resolve};

/// All that one run reads and writes. Fill it in before the run starts, in any order, so that a refusal costs nothing.
///
/// ```no_run
/// use dps_test::{Manifest, OutputFile, OutputFormat, RunFiles};
///
/// let junit = OutputFile::new("build/junit.xml", OutputFormat::JUNIT);
/// let mut files = RunFiles::default();
/// files.reads(["my_pack", "dps.toml"])?;
/// files.writes([&junit])?;
/// Manifest::load("tests/shop.dps.json")?.declare_files(&mut files)?;
/// // Run the tests, and then:
/// junit.write("<testsuites/>")?;
/// # Ok::<(), datapack_sandbox::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct RunFiles {
    /// Resolved, as are the keys of `outputs`.
    inputs: HashSet<PathBuf>,
    outputs: HashMap<PathBuf, (OutputFile, Replaced)>,
    refused: Vec<OutputFile>,
}

impl RunFiles {
    /// Adds files and folders that the run reads. They need not exist.
    ///
    /// A folder is taken for a pack, of which the run reads `pack.mcmeta` and the resources in `data` and `assets`.
    /// An output may go anywhere else in it, since a project is often its own pack.
    ///
    /// # Errors
    /// If an output that was added earlier would replace one of them.
    pub fn reads(&mut self, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<()> {
        for input in inputs.into_iter().map(|input| resolve(input.as_ref())) {
            if !self.inputs.contains(&input) {
                let mut outputs = self.outputs.iter();
                if let Some((_, (output, _))) = outputs.find(|(file, claim)| is_read(file, claim, &input)) {
                    self.refused.push(output.clone());
                    return Err(read_by_the_run(output));
                }
                self.inputs.insert(input);
            }
        }
        Ok(())
    }

    /// Adds files that the run writes. Any number may name one pipe or device, such as `/dev/stdout`.
    ///
    /// # Errors
    /// If one is an input, is another output, is a folder, or holds something of another format.
    pub fn writes<'a>(&mut self, outputs: impl IntoIterator<Item = &'a OutputFile>) -> Result<()> {
        outputs
            .into_iter()
            .try_for_each(|output| self.add(output).inspect_err(|_| self.refused.push(output.clone())))
    }

    /// Whether an error so far was about this output. A report of any other error may still be written.
    pub fn has_refused(&self, output: &OutputFile) -> bool {
        self.refused.iter().any(|refused| resolve(refused.path()) == resolve(output.path()))
    }

    fn add(&mut self, output: &OutputFile) -> Result<()> {
        let Target::File(file) = output.target()? else { return Ok(()) };
        if self.inputs.contains(&file) {
            return Err(read_by_the_run(output));
        }
        if self.outputs.contains_key(&file) {
            return Err(output.refusal("two outputs of this run name it; give each a file of its own"));
        }
        let claim = (output.clone(), output.replaced(&file)?);
        if file.ancestors().any(|folder| self.inputs.contains(folder) && is_read(&file, &claim, folder)) {
            return Err(read_by_the_run(output));
        }
        self.outputs.insert(file, claim);
        Ok(())
    }
}

/// Whether reading `input` reads the file that an output goes to.
fn is_read(file: &Path, (output, replaced): &(OutputFile, Replaced), input: &Path) -> bool {
    let Ok(inside) = file.strip_prefix(input) else { return false };
    // An empty file may be a function and a picture may be a texture, but no report is a resource.
    let may_be_resource = match replaced {
        Replaced::Nothing => false,
        Replaced::EmptyFile => true,
        Replaced::OwnFormat => output.format == OutputFormat::PNG,
    };
    // An overlay has its resources one level down.
    let is_among_resources = inside.iter().take(2).any(|name| name == "data" || name == "assets");
    file == input || inside == Path::new("pack.mcmeta") || may_be_resource && is_among_resources
}

fn read_by_the_run(output: &OutputFile) -> Error {
    output.refusal("this run reads it; name another file")
}
