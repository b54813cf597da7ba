key: value
