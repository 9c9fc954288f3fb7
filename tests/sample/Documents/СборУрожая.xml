<?xml version="1.0" encoding="UTF-8"?>
<MetaDataObject xmlns="http://v8.1c.ru/8.3/MDClasses" xmlns:v8="http://v8.1c.ru/8.1/data/core" version="2.20">
	<Document uuid="1fb2d431-4620-59b0-82ff-1bf683f295f7">
		<Properties>
			<Name>СборУрожая</Name>
			<Synonym><v8:item><v8:lang>ru</v8:lang><v8:content>Сбор урожая</v8:content></v8:item></Synonym>
		</Properties>
	</Document>
</MetaDataObject>
