<?xml version="1.0" encoding="UTF-8"?>
<MetaDataObject xmlns="http://v8.1c.ru/8.3/MDClasses" xmlns:v8="http://v8.1c.ru/8.1/data/core" xmlns:xr="http://v8.1c.ru/8.3/xcf/readable" version="2.20">
	<Subsystem uuid="73e81850-9f3d-55a7-9610-4aaa42a24bfe">
		<Properties>
			<Name>Уборка</Name>
			<Synonym><v8:item><v8:lang>ru</v8:lang><v8:content>Уборка</v8:content></v8:item></Synonym>
			<Content>
				<xr:Item>Document.СборУрожая</xr:Item>
			</Content>
		</Properties>
		<ChildObjects>
		</ChildObjects>
	</Subsystem>
</MetaDataObject>
