<?xml version="1.0" encoding="UTF-8"?>
<MetaDataObject xmlns="http://v8.1c.ru/8.3/MDClasses" xmlns:v8="http://v8.1c.ru/8.1/data/core" xmlns:xr="http://v8.1c.ru/8.3/xcf/readable" version="2.20">
	<Subsystem uuid="d96c50ca-f713-598f-8d87-bfc6768a56f8">
		<Properties>
			<Name>Питомник</Name>
			<Synonym><v8:item><v8:lang>ru</v8:lang><v8:content>Питомник</v8:content></v8:item></Synonym>
			<Content>
				<xr:Item>Catalog.Сорта</xr:Item>
			</Content>
		</Properties>
		<ChildObjects>
		</ChildObjects>
	</Subsystem>
</MetaDataObject>
