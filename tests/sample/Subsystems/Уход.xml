<?xml version="1.0" encoding="UTF-8"?>
<MetaDataObject xmlns="http://v8.1c.ru/8.3/MDClasses" xmlns:v8="http://v8.1c.ru/8.1/data/core" xmlns:xr="http://v8.1c.ru/8.3/xcf/readable" version="2.20">
	<Subsystem uuid="5ef7b0e0-b63f-5016-b71c-e4d97380db8e">
		<Properties>
			<Name>Уход</Name>
			<Synonym><v8:item><v8:lang>ru</v8:lang><v8:content>Уход</v8:content></v8:item></Synonym>
			<Content>
			</Content>
		</Properties>
		<ChildObjects>
			<Subsystem>Орошение</Subsystem>
			<Subsystem>Прогнозы</Subsystem>
		</ChildObjects>
	</Subsystem>
</MetaDataObject>
