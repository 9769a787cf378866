//! A table is stored as its definitions, and is checked and compiled again when it is read.

use rkyv::rancor::{Fallible, Source};
use rkyv::{Archive, Deserialize, Place, Serialize};

use super::{Material, Materials, Reaction};

#[derive(PartialEq, Archive, Serialize, Deserialize)]
pub struct Definitions {
    pub(super) list: Vec<Material>,
    pub(super) reactions: Vec<Reaction>,
}

impl Archive for Materials {
    type Archived = ArchivedDefinitions;
    type Resolver = DefinitionsResolver;

    fn resolve(&self, resolver: Self::Resolver, out: Place<Self::Archived>) {
        self.definitions().resolve(resolver, out);
    }
}

impl<S: Fallible + ?Sized> Serialize<S> for Materials
where
    Definitions: Serialize<S, Resolver = DefinitionsResolver>,
{
    fn serialize(&self, serializer: &mut S) -> Result<Self::Resolver, S::Error> {
        self.definitions().serialize(serializer)
    }
}

impl<D: Fallible<Error: Source> + ?Sized> Deserialize<Materials, D> for ArchivedDefinitions
where
    Self: Deserialize<Definitions, D>,
{
    fn deserialize(&self, deserializer: &mut D) -> Result<Materials, D::Error> {
        let Definitions { list, reactions } = self.deserialize(deserializer)?;
        Materials::new(list, reactions).map_err(Source::new)
    }
}
