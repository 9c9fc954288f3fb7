<?xml version="1.0" encoding="UTF-8"?>
<MetaDataObject xmlns="http://v8.1c.ru/8.3/MDClasses" xmlns:v8="http://v8.1c.ru/8.1/data/core" version="2.20">
	<Configuration uuid="cb9c14d0-1214-5646-8537-d47471d762e7">
		<Properties>
			<Name>Сад</Name>
			<Synonym><v8:item><v8:lang>ru</v8:lang><v8:content>Плодовый сад</v8:content></v8:item></Synonym>
			<Version>1.0.0</Version>
			<Vendor>gyrfalcon</Vendor>
		</Properties>
		<ChildObjects>
			<Subsystem>Уход</Subsystem>
			<Subsystem>Уборка</Subsystem>
			<Subsystem>Питомник</Subsystem>
			<CommonModule>Полив</CommonModule>
			<CommonModule>Погода</CommonModule>
			<Catalog>Сорта</Catalog>
			<Document>СборУрожая</Document>
		</ChildObjects>
	</Configuration>
</MetaDataObject>
