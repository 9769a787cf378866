//! Values that name materials.

use std::collections::BTreeMap;

use crate::materials::{Chance, MaterialId, Outcome, Product};
use crate::text::{Mistake, Value, value};

/// Stands for a cell that does not change.
const SAME: &str = "same";

/// The name of a material that is being defined.
pub(super) fn new(typed: &Value<'_>) -> Result<String, Mistake> {
    let name = value::word(typed)?;
    if name == SAME {
        return Err(Mistake::new(typed.span(), "`same` means no change; choose another name"));
    }
    Ok(name)
}

/// The materials that a file may name.
#[derive(Clone, Copy)]
pub(crate) struct Names<'a>(pub(in crate::materials) &'a BTreeMap<String, MaterialId>);

impl Names<'_> {
    pub(crate) fn material(self, typed: &Value<'_>) -> Result<MaterialId, Mistake> {
        self.find(&value::word(typed)?, typed)
    }

    pub(super) fn find(self, name: &str, place: &Value<'_>) -> Result<MaterialId, Mistake> {
        self.0.get(name).copied().ok_or_else(|| {
            let known: Vec<_> = self.0.keys().map(String::as_str).collect();
            Mistake::unknown(place.span(), "material", name, &known)
        })
    }

    /// A name, or a table of names and their shares.
    pub(crate) fn product(self, typed: &Value<'_>) -> Result<Product, Mistake> {
        let outcome = |name: &str, place| match name {
            SAME => Ok(Outcome::Same),
            _ => self.find(name, place).map(Outcome::Into),
        };
        let Some(table) = typed.get_ref().as_table() else {
            let wanted = "a material in quotes, or shares such as { ash = 0.2, smoke = 0.5 }";
            let name = value::word(typed).map_err(|_| value::expected(wanted, typed))?;
            return Ok(outcome(&name, typed)?.into());
        };
        if table.len() > Product::MAX_OUTCOMES {
            return Err(value::expected(
                &format!("{} shares at most", Product::MAX_OUTCOMES),
                typed,
            ));
        }
        let mut shares: Vec<_> =
            table.iter().map(|(name, share)| (name.get_ref().to_lowercase(), share)).collect();
        shares.sort_by(|a, b| a.0.cmp(&b.0));
        let parse = |(name, share): &(String, _)| {
            Ok((outcome(name, *share)?, Chance::new(value::share(share)?)))
        };
        let product = Product(shares.iter().map(parse).collect::<Result<_, _>>()?);
        if product.total() > Chance::ALWAYS {
            return Err(value::expected("shares that add up to 1 at most", typed));
        }
        Ok(product)
    }
}
