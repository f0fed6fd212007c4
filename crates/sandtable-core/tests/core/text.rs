use sandtable_core::text::{decode, from_toml};

#[test]
fn files_read_alike_however_they_were_saved() {
    let utf16: Vec<u8> = "\u{feff}Jäger\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in ["Jäger\n".as_bytes(), "\u{feff}Jäger\r\n".as_bytes(), b"J\xe4ger\r", &utf16] {
        assert_eq!(decode(bytes).unwrap(), "Jäger\n");
    }
}

#[test]
fn what_is_not_text_is_refused() {
    assert_eq!(decode(b" \n").unwrap_err().cause, "the file is empty");
    assert!(decode(b"PK\x03\x04\0\0").unwrap_err().cause.contains("not text"));
}

#[test]
fn a_misspelt_field_gets_its_line_and_the_nearest_name() {
    #[derive(Debug, PartialEq, serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    struct File {
        title: String,
        turns: u8,
    }
    let problem = from_toml::<File>("title = 'x'\n\nturn = 6\n").unwrap_err();
    assert_eq!(problem.to_string(), "line 3: unknown field `turn`; did you mean `turns`?");
}

#[test]
fn a_wrong_type_or_an_invisible_space_is_explained() {
    let cause = |text| from_toml::<std::collections::BTreeMap<String, u8>>(text).unwrap_err().cause;
    assert!(cause("men = '5'").ends_with("expected a whole number from 0 to 255"));
    assert!(cause("turns = 6\nmen =\u{a0}5").contains("no-break space"));
}
