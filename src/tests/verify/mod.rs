//! Sweeps, and what they report.

mod mutants;
mod rules;

use std::collections::BTreeSet;

use crate::geo::{self, Geometry, OutputFormat};
use crate::model::Model;
use crate::tileset;
use crate::verify::{
    self, Case, CompiledWrangle, Reference, Sweep, SweepReport, Trial, Verdict, check_case,
};
use crate::vex::Precision;

use crate::tests::support::shared;

fn load(set: &str) -> Model {
    tileset::load(set, &Default::default()).unwrap().model
}

fn parse(text: &str) -> Model {
    tileset::parse_toml(text, ".".as_ref()).unwrap()
}

fn pipes() -> Model {
    parse(
        "size = [6, 5]\n[tiles]\nstraight = \"pipe - pipe -\"\nbend = \"pipe pipe - -\"\ncross = \"pipe\"",
    )
}

fn job(name: &str) -> String {
    shared(&format!("jobs/{name}.toml")).display().to_string()
}

fn sweep(model: &Model, wrangle: &CompiledWrangle) -> SweepReport {
    Sweep::default().run(model, wrangle, |_, _| ()).unwrap()
}

/// `least` is the share of branches, in hundredths, that must run.
fn assert_covered(set: &str, least: usize) {
    let model = load(set);
    let wrangle = CompiledWrangle::emit(&model).unwrap();
    let found = sweep(&model, &wrangle);
    let mismatch = found
        .mismatch
        .as_ref()
        .map(|(trial, report)| (&trial.case, report.lines(), &report.doubts));
    assert_eq!(found.verdict(), Verdict::Agrees, "{set}: {mismatch:?}");
    let (missed, total) = (
        found.coverage.missed(wrangle.branches()),
        wrangle.branches().len(),
    );
    assert!(
        (total - missed.len()) * 100 >= total * least,
        "{set}: of {total} branches, these did not run: {missed:?}"
    );
}

#[test]
fn the_sweep_runs_nearly_every_branch_of_every_preset() {
    // The aim is 98. `docs/verify.md` says why these fall short.
    let least = |name| match name {
        "dungeon" | "grove" => 86,
        "dungeon-scatter" | "metro" | "village" => 97,
        _ => 98,
    };
    for preset in tileset::presets() {
        assert_covered(preset.name, least(preset.name));
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_sweep_runs_nearly_every_branch_of_every_job() {
    for (name, least) in [
        ("dungeon", 97),
        ("kit", 97),
        ("pipes", 97),
        ("plan", 91),
        ("roads", 94),
    ] {
        assert_covered(&job(name), least);
    }
}

#[test]
fn the_sweep_is_the_same_on_any_number_of_threads_and_its_inputs_survive_a_file() {
    let model = pipes();
    let wrangle = CompiledWrangle::emit(&model).unwrap();
    let saved = |input: &Geometry| {
        let mut bytes = Vec::new();
        geo::write(input, OutputFormat::Bgeo, &mut bytes).unwrap();
        bytes
    };
    let [one, several] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        let trials = pool.install(|| sweep(&model, &wrangle)).agreed.into_iter();
        Vec::from_iter(
            trials.map(|trial| (trial.case, trial.input.as_deref().map(saved), trial.input)),
        )
    });
    assert!(
        one.iter()
            .map(|trial| (&trial.0, &trial.1))
            .eq(several.iter().map(|trial| (&trial.0, &trial.1)))
    );
    let inputs: Vec<_> = one
        .iter()
        .filter_map(|(_, bytes, input)| bytes.as_ref().zip(input.as_ref()))
        .collect();
    assert!(inputs.len() > 100);
    for (bytes, input) in inputs {
        let read = geo::parse(bytes).unwrap().geometry;
        let outcome = |input| format!("{:?}", Reference::solve(&model, Some(input)).outcome);
        assert_eq!(outcome(&read), outcome(input));
    }
}

#[test]
fn a_fault_that_needs_an_input_or_a_large_grid_is_caught() {
    let model = pipes();
    let source = verify::wrangle(&model).unwrap();
    let hiding = |name: &str| {
        let hide = format!(
            r#"string hide(string name) {{ if (name == "{name}") return "other"; return name; }}"#
        );
        format!(
            "{hide}\n#define point(input, name, number) point(input, hide(name), number)\n{source}"
        )
    };
    let seed_moves =
        r#"#define chi(name) (chi(name) + (name == "seed_tweak" && chi("size_x_tweak") > 11))"#;
    let verdict = |text| sweep(&model, &CompiledWrangle::new("a.vfl", text).unwrap()).verdict();
    assert_eq!(verdict(hiding("other")), Verdict::Agrees);
    for (fault, text) in [
        ("pins are skipped", hiding("name")),
        ("paint is misread", hiding("weight_bend")),
        (
            "the seed moves on a wide grid",
            format!("{seed_moves}\n{source}"),
        ),
        (
            "pscale",
            format!("{source}setpointattrib(0, \"pscale\", 0, 0.0);"),
        ),
        (
            "trans",
            format!("{source}setpointattrib(0, \"trans\", 0, set(0.0, 1.0, 0.0));"),
        ),
        (
            "type info",
            format!("{source}setattribtypeinfo(0, \"point\", \"orient\", \"none\");"),
        ),
    ] {
        assert_eq!(verdict(text), Verdict::Differs, "{fault}");
    }
}

#[test]
fn the_default_sweep_takes_in_every_grid_minimum_and_channel() {
    let model = load("connectors");
    let found = sweep(&model, &CompiledWrangle::emit(&model).unwrap());
    assert_eq!(found.verdict(), Verdict::Agrees);
    assert_eq!(found.precisions, [Precision::Bits32]);
    let settings = found
        .agreed
        .iter()
        .map(|trial| model.tweaked(&trial.case.tweaks).unwrap().0.settings);
    let covered: BTreeSet<_> = settings
        .map(|settings| (settings.size.x, settings.min_sockets))
        .collect();
    assert!((10..=26).all(|size| (1..=3).all(|minimum| covered.contains(&(size, minimum)))));
    for channel in model.channels() {
        let moves = |trial: &Trial| {
            trial
                .case
                .tweaks
                .get(&channel.name)
                .is_some_and(|&tweak| tweak != 0.0)
        };
        assert!(found.agreed.iter().any(moves), "{}", channel.name);
    }
}

#[test]
fn undocumented_behaviour_fails_only_our_own_wrangles() {
    let source = verify::wrangle(&pipes()).unwrap()
        + "int probe[] = {1};\ni@probe = probe[npoints(0) + 5];\n";
    let case = Case {
        tweaks: Default::default(),
        precision: Precision::Bits32,
    };
    let theirs = CompiledWrangle::new("a.vfl", source).unwrap();
    let report = check_case(&pipes(), &theirs, &case, None).unwrap();
    assert_eq!(
        (report.verdict(), report.doubts.len()),
        (Verdict::Agrees, 1)
    );
    assert_eq!(
        check_case(&pipes(), &theirs.strict(), &case, None)
            .unwrap()
            .verdict(),
        Verdict::Differs
    );
}
