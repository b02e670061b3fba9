//! Saving a result that has gained fields since it was first released.

/// Saves a type with its later fields in formats for people, and without them in the others.
/// `form` declares a mirror of the type, given its name and the attributes of those fields.
macro_rules! two_forms {
    ($Type:ty, $form:ident) => {
        $form!(Readable, default, skip_serializing_if = "Option::is_none");
        $form!(Compact, skip);

        impl serde::Serialize for $Type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                match serializer.is_human_readable() {
                    true => Readable::serialize(self, serializer),
                    false => Compact::serialize(self, serializer),
                }
            }
        }

        impl<'de> serde::Deserialize<'de> for $Type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                match deserializer.is_human_readable() {
                    true => Readable::deserialize(deserializer),
                    false => Compact::deserialize(deserializer),
                }
            }
        }
    };
}

pub(super) use two_forms;
