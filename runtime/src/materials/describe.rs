//! Materials and reactions in words, for listings, tooltips and the manual.

use super::{
    Blast, Chance, Chemistry, Direction, Kind, Material, MaterialId, Materials, Outcome, Product,
    Reaction, Temperature,
};

impl Materials {
    /// One phrase for each way in which a material moves or changes, reactions aside.
    pub fn describe(&self, material: &Material) -> Vec<String> {
        let Material { kind, density, friction, viscosity, chemistry: it, .. } = material;
        let is_solid = *kind == Kind::Solid;
        let into = |product| self.describe_product(product);
        let phrases = [
            (!is_solid && *kind != Kind::Empty).then(|| format!("{density} kg/m³")),
            (*kind == Kind::Powder && *friction > 0.0).then(|| format!("friction {friction}")),
            (*kind == Kind::Liquid && *viscosity > 0.0).then(|| format!("viscosity {viscosity}")),
            (it.durability > 0).then(|| match it.durability {
                Chemistry::INDESTRUCTIBLE => "indestructible".to_owned(),
                durability => format!("durability {durability}"),
            }),
            (is_solid && it.collapses).then(|| "falls when cut loose".to_owned()),
            (it.temperature != Temperature::ROOM).then(|| it.temperature.to_string()),
            it.heated.as_ref().map(|it| format!("above {}: {}", it.limit, into(&it.into))),
            it.cooled.as_ref().map(|it| format!("below {}: {}", it.limit, into(&it.into))),
            it.lifetime.as_ref().map(|it| format!("after {} ticks: {}", it.ticks, into(&it.into))),
            it.fuel.as_ref().map(|fuel| format!("burns for {} ticks", fuel.burn.ticks)),
            it.fuel.as_ref().and_then(|fuel| Some(describe_blast(fuel.explosion?.0))),
            it.ignites.then(|| "ignites fuel".to_owned()),
            it.quenches.as_ref().map(|_| "puts out fire".to_owned()),
            (it.conducts > 0).then(|| format!("conducts for {} cells", it.conducts)),
            (it.pulses > 0).then(|| "sends pulses".to_owned()),
            (it.corrodes > 0).then(|| format!("corrodes actors by {} a second", it.corrodes)),
        ];
        phrases.into_iter().flatten().collect()
    }

    /// A reaction's inputs, its outputs, and its chance with whatever else there is to say.
    pub fn describe_reaction(&self, reaction: &Reaction) -> [String; 3] {
        let Reaction {
            inputs, outputs, chance, direction, temperatures: [least, most], heat, ..
        } = reaction;
        let notes = [
            Some(chance.to_string()),
            (*direction != Direction::Any).then(|| format!("the second {}", direction.name())),
            (*least > Temperature::MIN).then(|| format!("from {least}")),
            (*most < Temperature::MAX).then(|| format!("up to {most}")),
            reaction.needs_air.then(|| "in air".to_owned()),
            (*heat != 0).then(|| format!("{heat:+} °C")),
            reaction.explosion.map(describe_blast),
        ];
        [
            format!("{} + {}", inputs[0].label, inputs[1].label),
            outputs.each_ref().map(|output| self.describe_product(output)).join(" + "),
            notes.into_iter().flatten().collect::<Vec<_>>().join(", "),
        ]
    }

    /// The word for an outcome in a material file.
    pub fn outcome_name(&self, outcome: Outcome) -> &str {
        match outcome {
            Outcome::Same => "same",
            Outcome::Into(material) => &self[material].name,
        }
    }

    /// A name, or shares of several.
    pub fn describe_product(&self, product: &Product) -> String {
        let name = |outcome| self.outcome_name(outcome);
        match product.0[..] {
            [] => self[MaterialId::EMPTY].name.clone(),
            [(outcome, Chance::ALWAYS)] => name(outcome).to_owned(),
            ref shares => {
                let shares =
                    shares.iter().map(|&(outcome, share)| format!("{share} {}", name(outcome)));
                shares.collect::<Vec<_>>().join(" or ")
            }
        }
    }
}

fn describe_blast(Blast { radius, power }: Blast) -> String {
    format!("explodes (radius {radius}, power {power})")
}
