"""Builds the mod's XML."""


def tags(**fields):
    return "".join(f"\n\t\t<{name}>{value}</{name}>" for name, value in fields.items())


def amounts(**values):
    return "".join(
        tags(Property=tags(PropertyType=f"PROPERTY_{key.upper()}", iPropertyValue=value))
        for key, value in values.items()
    )


def source(key, amount, kind="CONSTANT", **more):
    kinds = {"PropertySourceType": f"PROPERTYSOURCE_{kind}"}
    fields = tags(**kinds, PropertyType=f"PROPERTY_{key.upper()}", iAmountPerTurn=amount, **more)
    return tags(PropertySource=fields)


def prop(name, **fields):
    return tags(PropertyInfo=tags(Type=f"PROPERTY_{name.upper()}", **fields))


def building(name, **fields):
    return tags(BuildingInfo=tags(Type=f"BUILDING_{name.upper()}", **fields))


def document(*entries):
    kind = "PropertyInfos" if "<PropertyInfo>" in entries[0] else "BuildingInfos"
    root = f'<Civ4{kind} xmlns="x-schema:../Schema.xml">'
    return f'<?xml version="1.0"?>\n{root}<{kind}>{"".join(entries)}\n</{kind}></Civ4{kind}>\n'


def write(folder, *entries, prefix=""):
    folder.mkdir(parents=True, exist_ok=True)
    kind = "Property" if "<PropertyInfo>" in entries[0] else "Building"
    path = folder / f"{prefix}CIV4{kind}Infos.xml"
    path.write_bytes(document(*entries).encode())
    return path
