<?xml version="1.0" encoding="UTF-8"?>
<MetaDataObject xmlns="http://v8.1c.ru/8.3/MDClasses" xmlns:v8="http://v8.1c.ru/8.1/data/core" xmlns:xr="http://v8.1c.ru/8.3/xcf/readable" version="2.20">
	<Subsystem uuid="dec99ff4-6576-5334-8e2a-a49e822a807b">
		<Properties>
			<Name>Прогнозы</Name>
			<Synonym><v8:item><v8:lang>ru</v8:lang><v8:content>Прогнозы</v8:content></v8:item></Synonym>
			<Content>
				<xr:Item>CommonModule.Погода</xr:Item>
			</Content>
		</Properties>
		<ChildObjects>
		</ChildObjects>
	</Subsystem>
</MetaDataObject>
