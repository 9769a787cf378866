use super::BodyId;

/// Something for each body, in the order of their ids. A tick looks each body up several times, and
/// a search through the bare ids takes a third as long as one through a tree.
#[derive(Clone)]
pub(crate) struct Roll<T> {
    ids: Vec<BodyId>,
    values: Vec<T>,
}

impl<T> Default for Roll<T> {
    fn default() -> Self {
        Self { ids: Vec::new(), values: Vec::new() }
    }
}

impl<T> Roll<T> {
    pub(crate) fn ids(&self) -> &[BodyId] {
        &self.ids
    }

    pub(crate) fn values(&self) -> &[T] {
        &self.values
    }

    #[inline]
    pub(crate) fn get(&self, id: BodyId) -> Option<&T> {
        Some(&self.values[self.ids.binary_search(&id).ok()?])
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, id: BodyId) -> Option<&mut T> {
        Some(&mut self.values[self.ids.binary_search(&id).ok()?])
    }

    pub(crate) fn insert(&mut self, id: BodyId, value: T) {
        match self.ids.binary_search(&id) {
            Ok(index) => self.values[index] = value,
            Err(index) => {
                self.ids.insert(index, id);
                self.values.insert(index, value);
            }
        }
    }

    pub(crate) fn remove(&mut self, id: BodyId) -> Option<T> {
        let index = self.ids.binary_search(&id).ok()?;
        self.ids.remove(index);
        Some(self.values.remove(index))
    }
}

impl<T> FromIterator<(BodyId, T)> for Roll<T> {
    fn from_iter<I: IntoIterator<Item = (BodyId, T)>>(entries: I) -> Self {
        let mut roll = Self::default();
        entries.into_iter().for_each(|(id, value)| roll.insert(id, value));
        roll
    }
}
