//! Chooses which cases are cooked, round by round.

use std::collections::VecDeque;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::dice::Dice;
use super::draft::{Draft, Maker};
use super::makers::MAKERS;
use super::oracle::{Forecast, MOST_OPS, Sight};
use super::subject::{Scope, Subject};
use crate::verify::case::{Case, Trial};
use crate::vex::Precision;

/// The cases in a round. A round is cooked in parallel, and what it shows steers the next.
const ROUND: usize = 32;
/// How many cases the solver looks at for each that is cooked.
const CANDIDATES: usize = 4;
/// How many of those that it follows to the end, if their searches are long.
const LONG_LOOKS: usize = 3;
/// The search has at least this many rounds, since a branch that has run can still be wrong.
const FEWEST_ROUNDS: usize = 12;
/// The search ends after this many rounds with no new branch.
const PATIENCE: usize = 16;
/// The instructions that the search may spend on cheap cooks, and again on costly ones.
const ALLOWANCE: u64 = 400_000_000;
/// The most instructions for a case whose course others have taken.
const ORDINARY_OPS: usize = 2_000_000;

/// For each maker that takes part, its variant and the seed of its dice.
type Recipe = Vec<Option<(usize, u64)>>;

struct Candidate {
    recipe: Recipe,
    trial: Trial,
    forecast: Forecast,
}

pub(in crate::verify) struct Explorer<'a> {
    subject: &'a Subject<'a>,
    precisions: &'a [Precision],
    /// The makers that apply, each with its number of variants.
    makers: Vec<(&'static Maker, usize)>,
    dice: Dice,
    /// The makers and variants that have not had their own case yet.
    planned: VecDeque<(usize, usize)>,
    /// The recipes of the round that is being cooked.
    cooking: Vec<Recipe>,
    /// The recipes that ran new branches or took a new course. Similar ones may go further.
    fruitful: Vec<Recipe>,
    /// How many cases have taken each course.
    courses: FxHashMap<String, usize>,
    rounds: usize,
    idle_rounds: usize,
    /// The instructions of cheap cooks, and of costly ones.
    spent: [u64; 2],
}

impl<'a> Explorer<'a> {
    /// Each `draw` gives other cases.
    pub(in crate::verify) fn new(
        subject: &'a Subject<'a>,
        precisions: &'a [Precision],
        draw: u64,
    ) -> Self {
        let applies = |maker: &&Maker| {
            maker.scope <= subject.scope
                && (maker.feature.is_empty() || subject.takes_made_up_input())
        };
        let makers = MAKERS
            .iter()
            .filter(applies)
            .map(|maker| (maker, (maker.variants)(subject)));
        let makers: Vec<_> = makers.filter(|&(_, variants)| variants > 0).collect();
        let planned = (makers.iter().enumerate())
            .flat_map(|(maker, &(_, variants))| (0..variants).map(move |variant| (maker, variant)));
        Self {
            subject,
            precisions,
            planned: planned.collect(),
            makers,
            dice: Dice::new(draw),
            cooking: Vec::new(),
            fruitful: Vec::new(),
            courses: FxHashMap::default(),
            rounds: 0,
            idle_rounds: 0,
            spent: [0; 2],
        }
    }

    /// The next cases, until more would be of little use. `is_covered` says that every branch has run.
    pub(in crate::verify) fn next_round(&mut self, is_covered: bool) -> Option<Vec<Trial>> {
        let is_done = self.rounds >= FEWEST_ROUNDS && (is_covered || self.idle_rounds >= PATIENCE);
        let chosen = if !self.planned.is_empty() {
            self.planned_round()
        } else if is_done
            || self.spent[0] > ALLOWANCE
            || self.subject.scope == Scope::Seeds
            || self.makers.is_empty()
        {
            return None;
        } else {
            self.rounds += 1;
            self.idle_rounds += 1;
            self.searched_round()
        };
        let (recipes, trials) = chosen.into_iter().unzip();
        self.cooking = recipes;
        // A search that finds nothing cheap enough has a large grid that nothing can shrink.
        (self.rounds == 0 || !self.cooking.is_empty()).then_some(trials)
    }

    /// Takes in what case number `index` of the last round cost, and whether it ran a new branch.
    pub(in crate::verify) fn learn(&mut self, index: usize, ops: u64, ran_new_branch: bool) {
        if self.rounds > 0 {
            self.spent[usize::from(ops > 4 * ORDINARY_OPS as u64)] += ops;
        }
        if ran_new_branch {
            self.fruitful.push(self.cooking[index].clone());
            self.idle_rounds = 0;
        }
    }

    /// A case for each of the next variants: one that solves and is cheap, if that is soon found.
    fn planned_round(&mut self) -> Vec<(Recipe, Trial)> {
        let batch: Vec<_> = self
            .planned
            .drain(..ROUND.min(self.planned.len()))
            .collect();
        let attempts = |(maker, variant): (usize, usize)| {
            [(); CANDIDATES].map(|()| {
                let mut recipe = self.random_recipe(|maker, _| maker.odds == 1);
                recipe[maker] = Some((variant, self.dice.seed()));
                recipe
            })
        };
        let attempts: Vec<_> = batch.into_iter().map(attempts).collect();
        let best = |recipes: [Recipe; CANDIDATES]| {
            let mut tried = Vec::new();
            for candidate in recipes.into_iter().filter_map(|recipe| {
                self.candidate(
                    recipe,
                    Sight {
                        most_ops: MOST_OPS,
                        is_long: false,
                    },
                )
            }) {
                if !candidate.forecast.fails && candidate.forecast.ops <= 4 * ORDINARY_OPS {
                    return Some(candidate);
                }
                tried.push(candidate);
            }
            // Where no case can be made smaller, a costly one is better than none.
            let is_fixed = !self.subject.can_resize() || self.subject.given.is_some();
            tried.retain(|candidate| is_fixed || candidate.forecast.ops <= MOST_OPS);
            tried
                .into_iter()
                .min_by_key(|candidate| (candidate.forecast.fails, candidate.forecast.ops))
        };
        let chosen: Vec<_> = attempts.into_par_iter().filter_map(best).collect();
        let mut round = Vec::new();
        for Candidate {
            recipe,
            mut trial,
            forecast,
        } in chosen
        {
            *self.courses.entry(forecast.course).or_default() +=
                usize::from(!forecast.is_cut_short);
            let precisions = if forecast.ops <= ORDINARY_OPS {
                self.precisions
            } else {
                &self.precisions[..1]
            };
            for &precision in precisions {
                trial.case.precision = precision;
                round.push((recipe.clone(), trial.clone()));
            }
        }
        round
    }

    /// Of many random cases, those whose course has been taken least.
    fn searched_round(&mut self) -> Vec<(Recipe, Trial)> {
        let recipes: Vec<_> = (0..ROUND * CANDIDATES)
            .map(|_| self.searched_recipe())
            .collect();
        let may_be_costly = self.spent[1] < ALLOWANCE;
        let look = |is_long| {
            move |recipe| {
                (
                    recipe,
                    Sight {
                        most_ops: 4 * ORDINARY_OPS,
                        is_long,
                    },
                )
            }
        };
        let (long, mut candidates): (Vec<_>, Vec<_>) = (recipes.into_par_iter().map(look(false)))
            .filter_map(|(recipe, sight)| self.candidate(recipe, sight))
            .partition(|candidate| candidate.forecast.is_cut_short);
        let long = long
            .into_par_iter()
            .take(if may_be_costly { LONG_LOOKS } else { 0 })
            .map(|candidate| candidate.recipe);
        candidates.par_extend(
            long.map(look(true))
                .filter_map(|(recipe, sight)| self.candidate(recipe, sight)),
        );
        let mut round = Vec::new();
        while round.len() < ROUND {
            let taken = |candidate: &Candidate| {
                self.courses
                    .get(&candidate.forecast.course)
                    .copied()
                    .unwrap_or(0)
            };
            let rarest = (candidates.iter().enumerate())
                .filter(|(_, candidate)| {
                    let is_new = taken(candidate) == 0 && !candidate.forecast.course.is_empty();
                    candidate.forecast.ops
                        <= if is_new && may_be_costly {
                            MOST_OPS
                        } else {
                            ORDINARY_OPS
                        }
                })
                // A layout shows more than a failure does.
                .min_by_key(|(_, candidate)| {
                    taken(candidate) * if candidate.forecast.fails { 4 } else { 1 }
                });
            let Some((index, _)) = rarest else { break };
            let Candidate {
                recipe,
                mut trial,
                forecast,
            } = candidates.swap_remove(index);
            let taken = self.courses.entry(forecast.course).or_default();
            if *taken == 0 {
                self.fruitful.push(recipe.clone());
            }
            *taken += 1;
            trial.case.precision = *self.dice.pick(self.precisions);
            round.push((recipe, trial));
        }
        round
    }

    /// A new recipe, or a fruitful one with a few of its parts drawn again.
    fn searched_recipe(&mut self) -> Recipe {
        let mut recipe = self.random_recipe(|maker, dice| dice.one_in(maker.odds));
        if !self.fruitful.is_empty() && self.dice.one_in(2) {
            for (part, kept) in recipe.iter_mut().zip(self.dice.pick(&self.fruitful)) {
                if !self.dice.one_in(3) {
                    *part = *kept;
                }
            }
        }
        recipe
    }

    fn random_recipe(&mut self, takes_part: fn(&Maker, &mut Dice) -> bool) -> Recipe {
        let dice = &mut self.dice;
        let part = |&(maker, variants): &(&Maker, usize)| {
            takes_part(maker, dice).then(|| (dice.below(variants), dice.seed()))
        };
        self.makers.iter().map(part).collect()
    }

    /// The case that `recipe` makes, unless it is beyond the subject's scope.
    fn candidate(&self, recipe: Recipe, sight: Sight) -> Option<Candidate> {
        let (mut draft, mut features) = (Draft::new(self.subject), Vec::new());
        for ((maker, _), part) in self.makers.iter().zip(&recipe) {
            if let Some((variant, seed)) = *part {
                (maker.apply)(&mut draft, variant, &mut Dice::new(seed));
                features.extend(Some(maker.feature).filter(|feature| !feature.is_empty()));
            }
        }
        let Draft { tweaks, input, .. } = draft;
        let forecast =
            self.subject
                .oracle
                .forecast(&tweaks, input.as_ref().or(self.subject.given), sight);
        let is_in_scope = self.subject.scope == Scope::Everything || !forecast.is_bad_input;
        let precision = self.precisions[0];
        features.retain(|_| input.is_some());
        is_in_scope.then(|| Candidate {
            recipe,
            forecast,
            trial: Trial {
                case: Case { tweaks, precision },
                input: input.map(Arc::new),
                features,
            },
        })
    }
}
