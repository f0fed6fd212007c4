use serde_json::{Value, json};

use crate::Stream;

/// Damages one part of `value`, as a careless edit or a buggy client might.
pub fn mangle(value: &mut Value, stream: &mut Stream) {
    const NUMBERS: [i64; 10] =
        [0, 1, -1, 7, 127, 255, 65_535, i32::MAX as i64, i32::MIN as i64, u32::MAX as i64];
    match value {
        Value::Array(items) if !items.is_empty() => {
            let index = stream.below(items.len());
            match stream.below(12) {
                0 => items.clear(),
                1 => drop(items.remove(index)),
                2 => items.push(items[index].clone()),
                _ => mangle(&mut items[index], stream),
            }
        }
        Value::Object(fields) if !fields.is_empty() => {
            let index = stream.below(fields.len());
            fields.values_mut().skip(index).take(1).for_each(|field| mangle(field, stream));
        }
        Value::Number(number) => {
            let near = number.as_i64().unwrap_or(0).saturating_add(stream.between(-3, 3).into());
            let far = NUMBERS[stream.below(NUMBERS.len())];
            *value = json!(if stream.below(2) == 0 { near } else { far });
        }
        Value::Bool(flag) => *flag = !*flag,
        Value::String(text) if text == "a" => *text = "b".into(),
        Value::String(text) if text == "b" => *text = "a".into(),
        Value::Null => *value = json!(stream.below(4)),
        _ => *value = Value::Null,
    }
}
