<?xml version="1.0" encoding="UTF-8"?>
<MetaDataObject xmlns="http://v8.1c.ru/8.3/MDClasses" xmlns:v8="http://v8.1c.ru/8.1/data/core" xmlns:xr="http://v8.1c.ru/8.3/xcf/readable" version="2.20">
	<Subsystem uuid="3c5745f7-2b13-55a4-a0bd-816f996739b7">
		<Properties>
			<Name>Орошение</Name>
			<Synonym><v8:item><v8:lang>ru</v8:lang><v8:content>Орошение</v8:content></v8:item></Synonym>
			<Content>
				<xr:Item>CommonModule.Полив</xr:Item>
			</Content>
		</Properties>
		<ChildObjects>
		</ChildObjects>
	</Subsystem>
</MetaDataObject>
