//! A landscape is stored as its files, and is read from them again.

use rkyv::rancor::{Fallible, Source};
use rkyv::{Archive, Deserialize, Place, Serialize};

use super::Landscape;
use crate::materials::Materials;

#[derive(PartialEq, Archive, Serialize, Deserialize)]
pub struct Sources {
    pub(super) first: String,
    pub(super) files: Vec<(String, Vec<u8>)>,
    pub(super) materials: Materials,
}

impl Archive for Landscape {
    type Archived = ArchivedSources;
    type Resolver = SourcesResolver;

    fn resolve(&self, resolver: Self::Resolver, out: Place<Self::Archived>) {
        self.0.sources.resolve(resolver, out);
    }
}

impl<S: Fallible + ?Sized> Serialize<S> for Landscape
where
    Sources: Serialize<S, Resolver = SourcesResolver>,
{
    fn serialize(&self, serializer: &mut S) -> Result<Self::Resolver, S::Error> {
        self.0.sources.serialize(serializer)
    }
}

impl<D: Fallible<Error: Source> + ?Sized> Deserialize<Landscape, D> for ArchivedSources
where
    Self: Deserialize<Sources, D>,
{
    fn deserialize(&self, deserializer: &mut D) -> Result<Landscape, D::Error> {
        let Sources { first, files, materials } = self.deserialize(deserializer)?;
        let mut fetch =
            |name: &str| Ok(files.iter().find(|it| it.0 == name).ok_or("it is missing")?.1.clone());
        Landscape::draft(&first, &materials, &mut fetch).map_err(Source::new)
    }
}
