//! `silt bisect`

use serde_json::json;
use siltworks_replay::Expression;

use crate::output::{Outcome, Output};
use crate::subject::Subject;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    subject: Subject,
    /// Such as 'count(water in 10,20..200,90) < 50', 'cell(40,17) == sand' or 'broken'
    #[arg(long, value_name = "EXPR")]
    when: Expression,
}

pub(crate) fn run(args: &Args, output: Output) -> anyhow::Result<Outcome> {
    let (_, finding) = args
        .subject
        .examine(output, |debugger, recording| debugger.bisect(recording, &args.when))?;
    let faults: Vec<_> = finding.iter().flat_map(|finding| finding.faults()).collect();
    let verdict = match &finding {
        Some(finding) => format!("`{}` first holds at tick {}", args.when, finding.tick),
        None => format!("`{}` never holds", args.when),
    };
    let json = json!({ "tick": finding.map(|finding| finding.tick.0), "violations": faults });
    output.print(&json, &[vec![verdict], faults].concat())?;
    Ok(Outcome::Fine)
}
