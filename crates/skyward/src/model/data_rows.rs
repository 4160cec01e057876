//! Reads the tables in `data/`.

use serde::de::DeserializeOwned;

/// The rows of a CSV file that has a header line and may have comments.
pub fn data_rows<T: DeserializeOwned>(csv: &str) -> Vec<T> {
    let mut reader = csv::ReaderBuilder::new().comment(Some(b'#')).from_reader(csv.as_bytes());
    reader.records().flatten().map(|record| record.deserialize(None).expect("it is tested")).collect()
}
