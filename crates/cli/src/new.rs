//! `enabl new`

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use enabl_templates::{TEMPLATES, Template, create_files};

use crate::{
    failure::{Done, Failure, tell},
    files::quoted,
};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The folder to create; it may exist if none of the project's files do
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// What to start from
    #[arg(long, value_name = "NAME", default_value = TEMPLATES[0].name, value_parser = template())]
    template: &'static Template,
}

fn template() -> impl TypedValueParser<Value = &'static Template> {
    let names = TEMPLATES.iter().map(|it| PossibleValue::new(it.name).help(it.summary));
    PossibleValuesParser::new(names)
        .try_map(|name| Template::named(&name).ok_or("no such template"))
}

pub(crate) fn new(Arguments { folder, template }: &Arguments) -> Done {
    create_files(folder, &template.files(folder)).map_err(Failure::call)?;
    tell(format!(
        "Created {}. Try it with:\n\n    enabl play {path}\n    enabl test {path}",
        folder.display(),
        path = quoted(folder)
    ));
    Ok(())
}
