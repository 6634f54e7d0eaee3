"""Compares a stand-in's JSON with a real reply's."""


def shape(value, path=""):
    """Every path that holds something, with the kind of thing. Lists pool their items, and null says nothing."""
    if isinstance(value, dict):
        return {found for key, item in value.items() for found in shape(item, f"{path}.{key}")}
    if isinstance(value, list):
        return {found for item in value for found in shape(item, f"{path}[]")}
    return set() if value is None else {(path, type(value).__name__)}


def invented(ours, *real):
    """What a stand-in sends that none of the real replies has."""
    return shape(ours) - set().union(*map(shape, real))
